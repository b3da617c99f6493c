package org.tokawatch.model;

import java.util.List;
import org.tokawatch.kernel.Floats;

/**
 * A model for each class, which tells it from all the others. Their risks are scaled to sum to 1.
 */
public record OneVersusRest(List<Model> members) implements Model {
  @Override
  public int width() {
    return members.getFirst().width();
  }

  @Override
  public int outputs() {
    return members.size();
  }

  @Override
  public Runner runner() {
    Runner[] runners = members.stream().map(Model::runner).toArray(Runner[]::new);
    return new Runner() {
      @Override
      public float risk(float[] features) {
        return runners[0].risk(features);
      }

      @Override
      public void probabilities(float[] features, float[] out) {
        for (int i = 0; i < runners.length; i++) {
          out[i] = runners[i].risk(features) + 1e-6f;
        }
        Floats.normalise(out);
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
