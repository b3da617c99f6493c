package org.tokawatch.train.net;

import org.jspecify.annotations.Nullable;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;
import org.tokawatch.net.Affine;
import org.tokawatch.net.Tensor;

/** The backward pass of a dense layer. The network's own input needs no gradient, and has none. */
record AffineGradient(Affine layer, float[] out, float @Nullable [] in) implements Backward.Step {
  private static final float[] ONE = {1};

  @Override
  public void run(Backward.Pass pass) {
    Tensor input = layer.in();
    int width = layer.out().stride();
    int all = input.rows(pass.steps());
    for (int first = 0; first < all; first += Affine.ROWS) {
      int rows = Math.min(Affine.ROWS, all - first);
      int at = first * width;
      if (layer.relu()) {
        Floats.keepWherePositive(layer.out().values(), out, at, rows * width);
      }
      Matrices.multiplyAdd(
          1, width, rows, ONE, 0, 0, 0, out, at, width, pass.gradient(), layer.bias().offset(), 0);
      Matrices.multiplyAdd(
          Lanes.roundUp(input.depth(), 4),
          width,
          rows,
          input.values(),
          first * input.stride(),
          1,
          input.stride(),
          out,
          at,
          width,
          pass.gradient(),
          layer.matrix().offset(),
          width);
      if (in != null) {
        Matrices.multiplyAdd(
            rows,
            input.stride(),
            layer.out().depth(),
            out,
            at,
            width,
            1,
            pass.transposed(),
            layer.matrix().offset(),
            input.stride(),
            in,
            first * input.stride(),
            input.stride());
      }
    }
  }
}
