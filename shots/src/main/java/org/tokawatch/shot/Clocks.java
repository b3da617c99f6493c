package org.tokawatch.shot;

import java.util.Arrays;
import org.tokawatch.base.Quantiles;

/** Arithmetic on strictly rising arrays of times. */
public final class Clocks {
  private Clocks() {}

  /** Every time in either. */
  public static double[] union(double[] a, double[] b) {
    if (a.length == 0 || Arrays.equals(a, b)) {
      return b;
    }
    double[] merged = new double[a.length + b.length];
    int count = 0;
    for (int i = 0, j = 0; i < a.length || j < b.length; ) {
      double time = j == b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
      merged[count++] = time;
      i += i < a.length && a[i] == time ? 1 : 0;
      j += j < b.length && b[j] == time ? 1 : 0;
    }
    return Arrays.copyOf(merged, count);
  }

  /** The last of the times that is at or before this one; -1 when there is none. */
  public static int indexAt(double[] times, double time) {
    int found = Arrays.binarySearch(times, time);
    return found >= 0 ? found : -found - 2;
  }

  /**
   * The interval that holds for most of the time, so that a short burst of fast sampling does not
   * count; NaN with fewer than two times.
   */
  static double interval(double[] times) {
    if (times.length < 2) {
      return Double.NaN;
    }
    int probes = 33;
    double[] intervals = new double[probes];
    for (int probe = 0; probe < probes; probe++) {
      double time = times[0] + (times[times.length - 1] - times[0]) * (probe + 0.5) / probes;
      int index = Math.min(indexAt(times, time), times.length - 2);
      intervals[probe] = times[index + 1] - times[index];
    }
    return Quantiles.of(intervals).median();
  }

  /** How far a time may be from one of these, through rounding, and still mean it. */
  public static double slack(double[] times) {
    return times.length < 2 ? 0 : interval(times) / 4;
  }
}
