package org.tokawatch.model;

import java.util.Arrays;
import java.util.List;

/** The mean risk of several models that read the same features. */
public record Ensemble(List<Model> members) implements Model {
  public Ensemble {
    if (members.stream().map(Model::width).distinct().count() != 1) {
      throw new IllegalArgumentException("an ensemble needs members of one width");
    }
    members = List.copyOf(members);
  }

  @Override
  public int width() {
    return members.getFirst().width();
  }

  @Override
  public int outputs() {
    return members.getFirst().outputs();
  }

  @Override
  public float[][] replay(List<float[]> ticks) {
    float[][] mean = new float[ticks.size()][outputs()];
    for (Model member : members) {
      float[][] answers = member.replay(ticks);
      for (int tick = 0; tick < mean.length; tick++) {
        for (int i = 0; i < mean[tick].length; i++) {
          mean[tick][i] += answers[tick][i] / members.size();
        }
      }
    }
    return mean;
  }

  @Override
  public Runner runner() {
    float[] part = new float[outputs()];
    Runner[] runners = members.stream().map(Model::runner).toArray(Runner[]::new);
    return new Runner() {
      @Override
      public float risk(float[] features) {
        float sum = 0;
        for (Runner runner : runners) {
          sum += runner.risk(features);
        }
        return sum / runners.length;
      }

      @Override
      public void probabilities(float[] features, float[] out) {
        Arrays.fill(out, 0);
        for (Runner runner : runners) {
          runner.probabilities(features, part);
          for (int i = 0; i < part.length; i++) {
            out[i] += part[i] / runners.length;
          }
        }
      }

      @Override
      public void reset() {
        for (Runner runner : runners) {
          runner.reset();
        }
      }
    };
  }
}
