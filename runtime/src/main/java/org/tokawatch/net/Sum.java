package org.tokawatch.net;

import org.tokawatch.kernel.Floats;

/** The end of a residual branch. */
public record Sum(Tensor in, Tensor branch, Tensor out) implements Operation {
  @Override
  public void forward(float[] weights, long start, int steps) {
    int count = in.rows(steps) * in.stride();
    System.arraycopy(in.values(), 0, out.values(), 0, count);
    Floats.addScaled(1, branch.values(), 0, out.values(), 0, count);
  }
}
