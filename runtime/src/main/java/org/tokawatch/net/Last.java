package org.tokawatch.net;

/** The last step of each sequence. */
public record Last(Tensor in, Tensor out) implements Operation {
  @Override
  public void forward(float[] weights, long start, int steps) {
    System.arraycopy(in.values(), in.at(steps - 1, 0), out.values(), 0, out.values().length);
  }
}
