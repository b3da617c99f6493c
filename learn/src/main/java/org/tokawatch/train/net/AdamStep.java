package org.tokawatch.train.net;

import org.tokawatch.base.BadInputException;

/**
 * The numbers of one update by Adam, with its correction for bias folded in: a weight becomes
 * {@code kept * weight - rate * mean / (sqrt(square) + epsilon)}.
 */
public record AdamStep(float kept, float rate, float epsilon) {
  /** How much of the gradient's running mean an update keeps. */
  public static final float FIRST = 0.9f;

  /** The same, for its square. */
  public static final float SECOND = 0.999f;

  private static final float EPSILON = 1e-8f;

  /** Updates are counted from 1. */
  public static AdamStep of(int update, double learningRate, double weightDecay) {
    double unbias = Math.sqrt(1 - StrictMath.pow(SECOND, update));
    return new AdamStep(
        (float) (1 - learningRate * weightDecay),
        (float) (learningRate * unbias / (1 - StrictMath.pow(FIRST, update))),
        (float) (EPSILON * unbias));
  }

  /** A loss or a norm, which is refused if the training has diverged. */
  public static double finite(double value) {
    if (!Double.isFinite(value)) {
      throw new BadInputException(
          "The network's training diverged. Lower learning_rate with --set.");
    }
    return value;
  }
}
