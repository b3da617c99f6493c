package org.tokawatch.train;

import java.util.Arrays;

/** A noisy, curved problem that {@code bench/forest_oracle.py} generates in the same way. */
public final class Synthetic {
  public static final int WIDTH = 6;

  private Synthetic() {}

  /** From the Lehmer generator. Every so many values are missing; 0 for none. */
  public static Examples rows(int count, long seed, int missingEvery) {
    float[] features = new float[count * WIDTH];
    boolean[] positive = new boolean[count];
    double[] x = new double[WIDTH + 1];
    long state = seed;
    for (int row = 0; row < count; row++) {
      for (int i = 0; i < x.length; i++) {
        state = state * 48271 % 2147483647;
        x[i] = 4.0 * state / 2147483647 - 2;
      }
      positive[row] = x[0] * x[1] + Math.sin(2 * x[2]) + 0.5 * x[3] + x[WIDTH] > 1;
      for (int i = 0; i < WIDTH; i++) {
        features[row * WIDTH + i] =
            missingEvery > 0 && (row * WIDTH + i) % missingEvery == 0 ? Float.NaN : (float) x[i];
      }
    }
    return Examples.of(WIDTH, features, positive);
  }

  public static float[] row(Examples examples, int row) {
    return Arrays.copyOfRange(
        examples.features(), row * examples.width(), (row + 1) * examples.width());
  }
}
