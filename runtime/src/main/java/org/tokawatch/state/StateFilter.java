package org.tokawatch.state;

import java.util.Arrays;
import org.tokawatch.kernel.Floats;

/**
 * Applies a {@link StateRule} to one tick after another, without seeing later ones or allocating.
 */
public final class StateFilter {
  private final StateRule rule;
  private final float[] factors;
  private final float[] expected;

  public StateFilter(StateRule rule) {
    this.rule = rule;
    factors = rule.evidenceFactors();
    expected = rule.priors().clone();
  }

  public void reset() {
    System.arraycopy(rule.priors(), 0, expected, 0, expected.length);
  }

  /** Replaces the model's probabilities by those that allow for the ticks before. */
  public void next(float[] probabilities) {
    int count = expected.length;
    for (int state = 0; state < count; state++) {
      probabilities[state] *= factors[state] * expected[state];
    }
    Floats.normalise(probabilities);
    Arrays.fill(expected, 0);
    for (int from = 0; from < count; from++) {
      for (int to = 0; to < count; to++) {
        expected[to] += probabilities[from] * rule.transitions()[from * count + to];
      }
    }
  }
}
