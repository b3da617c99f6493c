package org.tokawatch.net;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;

/**
 * Layer normalisation of rows that have no padding.
 *
 * @param means of each row
 * @param scales one over each row's standard deviation
 */
public record Normalise(
    Tensor in, Tensor out, WeightBlock gain, WeightBlock bias, float[] means, float[] scales)
    implements Operation {
  /** It is added to the variance. */
  public static final float EPSILON = 1e-5f;

  @Override
  public void forward(float[] weights, long start, int steps) {
    int width = in.stride();
    for (int row = 0; row < in.rows(steps); row++) {
      int at = row * width;
      means[row] = Floats.sum(in.values(), at, width) / width;
      for (int i = at; i < at + width; i += Lanes.WIDTH) {
        fromArray(FLOATS, in.values(), i)
            .sub(broadcast(FLOATS, means[row]))
            .intoArray(out.values(), i);
      }
    }
    for (int row = 0; row < in.rows(steps); row++) {
      scales[row] =
          1
              / (float)
                  Math.sqrt(
                      Floats.dot(out.values(), row * width, out.values(), row * width, width)
                              / width
                          + EPSILON);
      apply(weights, row);
    }
  }

  private void apply(float[] weights, int row) {
    int at = row * in.stride();
    for (int i = 0; i < in.stride(); i += Lanes.WIDTH) {
      fromArray(FLOATS, out.values(), at + i)
          .mul(broadcast(FLOATS, scales[row]))
          .fma(
              fromArray(FLOATS, weights, gain.offset() + i),
              fromArray(FLOATS, weights, bias.offset() + i))
          .intoArray(out.values(), at + i);
    }
  }
}
