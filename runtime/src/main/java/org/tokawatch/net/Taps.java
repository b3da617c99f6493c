package org.tokawatch.net;

import java.util.Arrays;

/**
 * Lays the steps that a convolution reads side by side, so that the rest of it is an {@link
 * Affine}.
 *
 * @param lags how many steps back each tap is; negative for the future
 * @param ring the last inputs of a stream; empty otherwise
 */
public record Taps(Tensor in, Tensor out, int[] lags, float[] ring) implements Operation {
  @Override
  public void forward(float[] weights, long start, int steps) {
    int width = in.stride();
    float[] source = ring.length > 0 ? ring : in.values();
    int slots = source.length / (in.batch() * width);
    if (ring.length > 0) {
      System.arraycopy(in.values(), 0, ring, (int) (start % slots) * width, width);
    }
    for (int step = 0; step < steps; step++) {
      for (int tap = 0; tap < lags.length; tap++) {
        long from = start + step - lags[tap];
        for (int sequence = 0; sequence < in.batch(); sequence++) {
          int to = out.at(step, sequence) + tap * width;
          if (from < 0 || from >= start + steps) {
            Arrays.fill(out.values(), to, to + width, 0);
          } else {
            System.arraycopy(
                source, in.at((int) (from % slots), sequence), out.values(), to, width);
          }
        }
      }
    }
  }
}
