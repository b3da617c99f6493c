package org.tokawatch.net;

import java.util.Arrays;
import org.tokawatch.kernel.Exponentials;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;

/**
 * The steps' mean, weighted by the softmax of their scores.
 *
 * @param shares those weights, as [sequence][step], padded to whole vectors
 */
public record Pool(Tensor in, Tensor scores, Tensor out, float[][] shares) implements Operation {
  @Override
  public void forward(float[] weights, long start, int steps) {
    Arrays.fill(out.values(), 0);
    for (int sequence = 0; sequence < in.batch(); sequence++) {
      float[] share = shares[sequence];
      for (int step = 0; step < share.length; step++) {
        share[step] =
            step < steps ? Lanes.LOG2_E * scores.values()[scores.at(step, sequence)] : -1e30f;
      }
      Floats.scale(
          1 / Exponentials.exp2FromLargest(share, 0, share.length), share, 0, share.length);
      Matrices.multiplyAdd(
          1,
          in.stride(),
          steps,
          share,
          0,
          0,
          1,
          in.values(),
          in.at(0, sequence),
          in.at(1, 0),
          out.values(),
          out.at(0, sequence),
          0);
    }
  }
}
