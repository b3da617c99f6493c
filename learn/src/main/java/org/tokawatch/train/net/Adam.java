package org.tokawatch.train.net;

import org.tokawatch.base.BadInputException;
import org.tokawatch.kernel.Floats;

/** Adam (Kingma and Ba, 2015), with decoupled weight decay, and gradients clipped by their norm. */
final class Adam {
  private static final float FIRST = 0.9f;
  private static final float SECOND = 0.999f;
  private static final float EPSILON = 1e-8f;

  private final float[] means;
  private final float[] squares;
  private int steps;

  Adam(int size) {
    means = new float[size];
    squares = new float[size];
  }

  void update(
      float[] weights, float[] gradient, double learningRate, double weightDecay, double clip) {
    double norm = Math.sqrt(Floats.dot(gradient, 0, gradient, 0, gradient.length));
    if (!Double.isFinite(norm)) {
      throw new BadInputException(
          "The network's training diverged. Lower learning_rate with --set.");
    }
    steps++;
    accumulate(gradient, (float) Math.min(1, clip / norm));
    double unbias = Math.sqrt(1 - StrictMath.pow(SECOND, steps));
    move(
        weights,
        (float) (1 - learningRate * weightDecay),
        (float) (learningRate * unbias / (1 - StrictMath.pow(FIRST, steps))),
        (float) (EPSILON * unbias));
  }

  private void accumulate(float[] gradient, float factor) {
    for (int i = 0; i < means.length; i++) {
      float clipped = factor * gradient[i];
      means[i] = FIRST * means[i] + (1 - FIRST) * clipped;
      squares[i] = SECOND * squares[i] + (1 - SECOND) * clipped * clipped;
    }
  }

  private void move(float[] weights, float kept, float rate, float epsilon) {
    for (int i = 0; i < means.length; i++) {
      weights[i] = kept * weights[i] - rate * means[i] / ((float) Math.sqrt(squares[i]) + epsilon);
    }
  }
}
