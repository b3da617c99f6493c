package org.tokawatch.train.net;

import java.util.List;
import java.util.SplittableRandom;
import org.tokawatch.base.Seeds;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Layer;
import org.tokawatch.net.WeightBlock;

/**
 * What a {@link Learner} is to train.
 *
 * @param steps the most in a sequence
 * @param batch the most sequences in an update
 */
public record Course(
    int inputs, List<Layer> layers, int steps, int batch, Schedule schedule, long seed) {

  /** A graph that is only for its shapes. */
  public Graph layout() {
    return Graph.of(inputs, layers, Graph.Mode.WHOLE, 1, 1);
  }

  /**
   * In the order that a predictor file keeps them. Matrices start as PyTorch's do. Forget gates
   * start open, so that memory lasts from the first.
   */
  public float[] initialWeights() {
    Graph layout = layout();
    SplittableRandom random = Seeds.random(seed, -1);
    float[] weights = new float[layout.places().length];
    int next = 0;
    for (WeightBlock block : layout.blocks()) {
      double bound = 1 / Math.sqrt(block.rows().length);
      for (int i = 0; i < block.rows().length * block.columns().length; i++) {
        weights[next++] =
            switch (block.role()) {
              case MATRIX -> (float) random.nextDouble(-bound, bound);
              case BIAS -> 0;
              case GAIN -> 1;
              case GATE_BIAS -> 4 * i / block.columns().length == 1 ? 1 : 0;
            };
      }
    }
    return weights;
  }
}
