package org.tokawatch.net;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.tokawatch.base.Seeds;
import org.tokawatch.kernel.Floats;

/**
 * Dropout. Each row is multiplied by a random stretch of one table, which is far cheaper than a
 * random number for each value.
 *
 * @param factors 0, or one over the share that is kept
 * @param starts where each row's stretch starts
 */
public record Drop(Tensor in, Tensor out, float[] factors, int[] starts) implements Operation {
  private static final int STRETCHES = 4096;

  static Drop of(Tensor in, Tensor out, double rate) {
    float[] factors = new float[STRETCHES + in.stride()];
    SplittableRandom random = Seeds.random(0, 0);
    for (int i = 0; i < factors.length; i++) {
      factors[i] = random.nextDouble() < rate ? 0 : (float) (1 / (1 - rate));
    }
    return new Drop(in, out, factors, new int[in.values().length / in.stride()]);
  }

  /** Chooses what the next pass drops. */
  public void draw(RandomGenerator random) {
    Arrays.setAll(starts, _ -> random.nextInt(STRETCHES));
  }

  @Override
  public void forward(float[] weights, long start, int steps) {
    Arrays.fill(out.values(), 0, in.rows(steps) * in.stride(), 0);
    addKept(in.values(), out.values(), steps);
  }

  /** Adds what is kept of one array to another, which serves the gradient too. */
  public void addKept(float[] source, float[] target, int steps) {
    for (int row = 0; row < in.rows(steps); row++) {
      Floats.addProducts(
          source, row * in.stride(), factors, starts[row], target, row * in.stride(), in.stride());
    }
  }
}
