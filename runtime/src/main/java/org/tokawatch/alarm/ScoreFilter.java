package org.tokawatch.alarm;

import java.util.Arrays;

/**
 * Applies an {@link AlarmRule} for every threshold at once: the score is the highest threshold at
 * which the rule's counter is full. So a threshold can be chosen afterwards from peak scores alone.
 */
public final class ScoreFilter {
  private final double memory;
  private final float resetFactor;
  private final float[] levels; // [k]: the highest threshold whose counter is above k
  private double smoothed;

  public ScoreFilter(AlarmRule rule) {
    memory = rule.memory();
    resetFactor = rule.resetFactor();
    levels = new float[rule.hold()];
  }

  public void reset() {
    smoothed = 0;
    Arrays.fill(levels, 0);
  }

  /** The score after one more tick. */
  public float next(float risk) {
    smoothed = memory * smoothed + (1 - memory) * risk;
    float level = (float) smoothed;
    for (int k = levels.length - 1; k >= 0; k--) {
      float counted = k == 0 ? level : Math.min(levels[k - 1], level);
      float kept = Math.min(levels[k], level * resetFactor);
      levels[k] = Math.max(counted, kept);
    }
    return levels[levels.length - 1];
  }
}
