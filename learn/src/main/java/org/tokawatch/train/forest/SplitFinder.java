package org.tokawatch.train.forest;

import java.util.stream.IntStream;

/** Finds the split of one node that lowers the Gini impurity most, from histograms of its rows. */
final class SplitFinder {
  /** In a node with fewer rows, most bins are empty, and it pays to note the others. */
  private static final int SPARSE = 200;

  private static final long[] TALLIES =
      IntStream.range(0, 32).mapToLong(TreeGrower::tally).toArray();

  private final int minLeaf;
  private final long[] histogram = new long[Bins.COUNT];
  private final long[] occupied = new long[Bins.COUNT / 64];
  private final long[] running = new long[Bins.COUNT]; // the tally up to each occupied bin
  private final int[] runningBins = new int[Bins.COUNT + 1];
  private long total;
  private double gain;

  /** The best split so far: bins up to this one go left, and make this tally. */
  int feature;

  int bin;
  boolean missingGoesRight;
  long left;

  SplitFinder(int minLeaf) {
    this.minLeaf = minLeaf;
  }

  void start(long total) {
    this.total = total;
    gain = 0;
  }

  boolean found() {
    return gain > 0;
  }

  void consider(int candidate, byte[] column, int[] entries, int from, int to) {
    int count =
        to - from < SPARSE
            ? gatherSparse(column, entries, from, to)
            : gatherDense(column, entries, from, to);
    long missing = histogram[Bins.MISSING];
    histogram[Bins.MISSING] = 0;
    runningBins[count] = Bins.MISSING;
    scan(candidate, count, 0, missing);
    if (missing != 0) {
      scan(candidate, count, missing, missing);
    }
  }

  private int gatherDense(byte[] column, int[] entries, int from, int to) {
    long[] histogram = this.histogram;
    for (int i = from; i < to; i++) {
      int entry = entries[i];
      histogram[column[entry >>> TreeGrower.ROW_SHIFT] & 0xFF] += TALLIES[entry & 31];
    }
    int count = 0;
    long sum = 0;
    for (int b = 0; b < Bins.MISSING; b++) {
      long tally = histogram[b];
      histogram[b] = 0;
      sum += tally;
      running[count] = sum;
      runningBins[count] = b;
      count += (int) (-tally >>> 63);
    }
    return count;
  }

  private int gatherSparse(byte[] column, int[] entries, int from, int to) {
    long[] histogram = this.histogram;
    for (int i = from; i < to; i++) {
      int entry = entries[i];
      int b = column[entry >>> TreeGrower.ROW_SHIFT] & 0xFF;
      histogram[b] += TALLIES[entry & 31];
      occupied[b >>> 6] |= 1L << b;
    }
    occupied[occupied.length - 1] &= Long.MAX_VALUE; // less the bin of missing values
    int count = 0;
    long sum = 0;
    for (int word = 0; word < occupied.length; word++) {
      for (long bits = occupied[word]; bits != 0; bits &= bits - 1) {
        int b = 64 * word + Long.numberOfTrailingZeros(bits);
        sum += histogram[b];
        histogram[b] = 0;
        running[count] = sum;
        runningBins[count++] = b;
      }
      occupied[word] = 0;
    }
    return count;
  }

  /** The fall in impurity is in proportion to (p_left n - p n_left)² / (n_left n_right). */
  private void scan(int candidate, int count, long alsoLeft, long missing) {
    long weight = (int) total;
    long positives = total >>> 32;
    double best = gain;
    int bestAt = -1;
    for (int i = 0; i < count; i++) {
      long tally = running[i] + alsoLeft;
      long leftWeight = (int) tally;
      double imbalance = (double) ((tally >>> 32) * weight - positives * leftWeight);
      double sizes = (double) (leftWeight * (weight - leftWeight));
      if (imbalance * imbalance > best * sizes
          && leftWeight >= minLeaf
          && weight - leftWeight >= minLeaf) {
        best = imbalance * imbalance / sizes;
        bestAt = i;
      }
    }
    if (bestAt >= 0) {
      gain = best;
      feature = candidate;
      left = running[bestAt] + alsoLeft;
      // Midway to the next occupied bin; past all of them when only missing values go right.
      bin =
          bestAt == count - 1
              ? Bins.MISSING - 1
              : (runningBins[bestAt] + runningBins[bestAt + 1] - 1) / 2;
      missingGoesRight = missing == 0 ? 2L * (int) left < weight : alsoLeft == 0;
    }
  }
}
