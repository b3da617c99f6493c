package org.tokawatch.feature;

import java.util.Arrays;

/**
 * The mean and standard deviation of each signal over its last ticks.
 *
 * <p>Nothing is ever subtracted, so there is no drift and an outlier leaves no trace once it is out
 * of the window. Time is cut into blocks as long as the window. A window is then the end of the
 * last block, whose suffix sums were taken when it closed, and the start of the present one.
 */
final class RollingMoments {
  private final int ticks;
  private final int signals;

  // A row holds the counts, then the sums, then the sums of squares.
  private final double[][] block; // [tick]: this block's terms so far, then the last one's suffixes
  private final double[] prefix;
  private final double[] means;
  private final double[] spreads;
  private int position;

  RollingMoments(int ticks, int signals) {
    this.ticks = ticks;
    this.signals = signals;
    block = new double[ticks + 1][3 * signals];
    prefix = new double[3 * signals];
    means = new double[signals];
    spreads = new double[signals];
  }

  void reset() {
    for (double[] row : block) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(prefix, 0);
    position = 0;
  }

  void add(float[] values) {
    double[] terms = block[position];
    double[] suffix = block[++position];
    for (int s = 0; s < signals; s++) {
      boolean present = !Float.isNaN(values[s]);
      double value = present ? values[s] : 0;
      terms[s] = present ? 1 : 0;
      terms[signals + s] = value;
      terms[2 * signals + s] = value * value;
      double count = (prefix[s] += terms[s]) + suffix[s];
      double share = 1 / count;
      double mean = ((prefix[signals + s] += value) + suffix[signals + s]) * share;
      double square =
          ((prefix[2 * signals + s] += value * value) + suffix[2 * signals + s]) * share;
      double variance = square - mean * mean;
      means[s] = mean;
      // Below this bound the difference is rounding, and a constant signal has no spread.
      spreads[s] = count < 2 ? Double.NaN : variance > 1e-14 * square ? Math.sqrt(variance) : 0;
    }
    if (position == ticks) {
      closeBlock();
    }
  }

  private void closeBlock() {
    for (int tick = ticks - 2; tick > 0; tick--) {
      double[] row = block[tick];
      double[] later = block[tick + 1];
      for (int i = 0; i < row.length; i++) {
        row[i] += later[i];
      }
    }
    Arrays.fill(prefix, 0);
    position = 0;
  }

  double mean(int signal) {
    return means[signal];
  }

  double spread(int signal) {
    return spreads[signal];
  }
}
