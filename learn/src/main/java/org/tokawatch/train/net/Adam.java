package org.tokawatch.train.net;

import static org.tokawatch.train.net.AdamStep.FIRST;
import static org.tokawatch.train.net.AdamStep.SECOND;

import org.tokawatch.kernel.Floats;

/** Adam (Kingma and Ba, 2015), with decoupled weight decay, and gradients clipped by their norm. */
final class Adam {
  private final float[] means;
  private final float[] squares;
  private int steps;

  Adam(int size) {
    means = new float[size];
    squares = new float[size];
  }

  void update(
      float[] weights, float[] gradient, double learningRate, double weightDecay, double clip) {
    double norm = AdamStep.finite(Math.sqrt(Floats.dot(gradient, 0, gradient, 0, gradient.length)));
    accumulate(gradient, (float) Math.min(1, clip / norm));
    AdamStep step = AdamStep.of(++steps, learningRate, weightDecay);
    move(weights, step.kept(), step.rate(), step.epsilon());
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
