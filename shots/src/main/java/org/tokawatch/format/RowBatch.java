package org.tokawatch.format;

import org.jspecify.annotations.Nullable;

/** Some rows of one table, column by column, on their way to their shots. */
final class RowBatch {
  private static final int MOST_VALUES = 1 << 18;

  final double[] times;
  final double[] untilDisruption;
  final int[] states;
  final float[][] values; // [signal][row]
  private final @Nullable ShotPart[] owners;
  private int rows;
  private int rowsBefore;

  RowBatch(int signals) {
    int capacity = Math.clamp(MOST_VALUES / (signals + 1), 64, 8192);
    times = new double[capacity];
    untilDisruption = new double[capacity];
    states = new int[capacity];
    values = new float[signals][capacity];
    owners = new ShotPart[capacity];
  }

  int rows() {
    return rows;
  }

  /** The rows of the table that came before these. */
  int rowsBefore() {
    return rowsBefore;
  }

  boolean isFull() {
    return rows == times.length;
  }

  /**
   * Ends the row whose values were put at {@link #rows}. One that belongs to no shot is dropped.
   */
  void add(@Nullable ShotPart owner, double time, double until, int state) {
    times[rows] = time + 0.0;
    untilDisruption[rows] = until;
    states[rows] = state;
    owners[rows++] = owner;
  }

  /** Hands each run of rows to its shot, and empties. */
  void flush() {
    for (int from = 0, to = 1; to <= rows; to++) {
      ShotPart owner = owners[from];
      if (to == rows || owners[to] != owner) {
        if (owner != null) {
          owner.add(this, from, to - from);
        }
        from = to;
      }
    }
    rowsBefore += rows;
    rows = 0;
  }
}
