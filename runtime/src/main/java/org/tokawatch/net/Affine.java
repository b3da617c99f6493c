package org.tokawatch.net;

import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Matrices;

/** The input times a matrix, plus a bias. */
public record Affine(Tensor in, Tensor out, WeightBlock matrix, WeightBlock bias, boolean relu)
    implements Operation {
  /** Rows done at a time, so that they stay in the cache between the passes. */
  public static final int ROWS = 64;

  @Override
  public void forward(float[] weights, long start, int steps) {
    int width = out.stride();
    for (int first = 0; first < in.rows(steps); first += ROWS) {
      int rows = Math.min(ROWS, in.rows(steps) - first);
      for (int row = first; row < first + rows; row++) {
        System.arraycopy(weights, bias.offset(), out.values(), row * width, width);
      }
      Matrices.multiplyAdd(
          rows,
          width,
          in.depth(),
          in.values(),
          first * in.stride(),
          in.stride(),
          1,
          weights,
          matrix.offset(),
          width,
          out.values(),
          first * width,
          width);
      if (relu) {
        Floats.keepWherePositive(out.values(), out.values(), first * width, rows * width);
      }
    }
  }
}
