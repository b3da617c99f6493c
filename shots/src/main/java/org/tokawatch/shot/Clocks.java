package org.tokawatch.shot;

import java.util.Arrays;

/** Arithmetic on strictly rising arrays of times. */
final class Clocks {
  private Clocks() {}

  /** Every time in either. */
  static double[] union(double[] a, double[] b) {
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
}
