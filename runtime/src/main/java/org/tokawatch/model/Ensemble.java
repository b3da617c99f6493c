package org.tokawatch.model;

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
  public Runner runner() {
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
      public void reset() {
        for (Runner runner : runners) {
          runner.reset();
        }
      }
    };
  }
}
