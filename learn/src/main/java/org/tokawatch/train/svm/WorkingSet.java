package org.tokawatch.train.svm;

import java.util.Arrays;

/** Chooses the rows for a round: the worst violators, then those that most lately joined. */
final class WorkingSet {
  private final int size;
  private final boolean[] taken;
  private int[] members = new int[0];

  WorkingSet(int rows, int size) {
    this.size = size;
    taken = new boolean[rows];
  }

  int[] members() {
    return members;
  }

  /** Renews the set, and returns the largest violation of optimality. */
  double choose(Dual dual) {
    int fresh = Math.max(1, members.length == 0 ? size / 2 : size / 4);
    Lowest rising = new Lowest(fresh);
    Lowest falling = new Lowest(fresh);
    for (int row = 0; row < taken.length; row++) {
      double error = dual.errors[row];
      if (error < rising.bar && dual.canRise(row)) {
        rising.add(error, row);
      }
      if (-error < falling.bar && dual.canFall(row)) {
        falling.add(-error, row);
      }
    }
    int[] rise = rising.rows();
    int[] fall = falling.rows();
    if (rise.length == 0 || fall.length == 0) {
      return 0;
    }
    int[] next = new int[size];
    int count = 0;
    for (int[] source : new int[][] {rise, fall, members}) {
      for (int row : source) {
        if (count < size && !taken[row]) {
          taken[row] = true;
          next[count++] = row;
        }
      }
    }
    members = Arrays.copyOf(next, count);
    for (int row : members) {
      taken[row] = false;
    }
    return dual.errors[fall[0]] - dual.errors[rise[0]];
  }

  /**
   * The rows with the lowest values. It gathers twice as many as it keeps, then sorts and drops.
   */
  private static final class Lowest {
    private final int kept;
    private final long[] entries;
    private int count;
    private double bar = Double.POSITIVE_INFINITY;

    Lowest(int kept) {
      this.kept = kept;
      entries = new long[2 * kept];
    }

    void add(double value, int row) {
      int bits = Float.floatToRawIntBits((float) value);
      entries[count++] = (long) flip(bits) << 32 | row;
      if (count == entries.length) {
        Arrays.sort(entries);
        count = kept;
        bar = Float.intBitsToFloat(flip((int) (entries[kept - 1] >> 32)));
      }
    }

    /** Between a float's bits and an integer that orders as the float does. */
    private static int flip(int bits) {
      return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    int[] rows() {
      Arrays.sort(entries, 0, count);
      return Arrays.stream(entries, 0, Math.min(count, kept))
          .mapToInt(entry -> (int) entry)
          .toArray();
    }
  }
}
