package org.tokawatch.feature;

import java.util.Arrays;

/** A ring of the signals at the last ticks. Ticks before the first are missing. */
final class History {
  private final float[][] rows;
  private int newest;

  History(int longestLag, int signals) {
    rows = new float[2 * Integer.highestOneBit(Math.max(1, longestLag))][signals];
  }

  void reset() {
    for (float[] row : rows) {
      Arrays.fill(row, Float.NaN);
    }
  }

  /** Moves on by one tick, and returns its row to be filled. */
  float[] advance() {
    newest = (newest + 1) & (rows.length - 1);
    return rows[newest];
  }

  float[] ago(int ticks) {
    return rows[(newest - ticks) & (rows.length - 1)];
  }

  /**
   * How far a signal has been from its present value in the last ticks, upwards for 1 and downwards
   * for -1.
   */
  float furthest(int signal, int ticks, int direction) {
    float now = ago(0)[signal];
    float furthest = Float.isNaN(now) ? Float.NaN : 0;
    for (int tick = 1; tick < ticks; tick++) {
      float distance = direction * (ago(tick)[signal] - now);
      furthest = distance > furthest ? distance : furthest;
    }
    return furthest;
  }
}
