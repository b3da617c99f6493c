package org.tokawatch.train;

import java.util.Arrays;

/** The class that each armed tick of one shot teaches. It is held as runs, which are few. */
final class Syllabus {
  private int[] ends = new int[4];
  private byte[] classes = new byte[4];
  private int runs;

  /** Adds the next tick, whose class may be {@link Lesson#SKIPPED}. */
  void add(int taught) {
    int end = ticks() + 1;
    if (runs == 0 || classes[runs - 1] != taught) {
      if (runs == ends.length) {
        ends = Arrays.copyOf(ends, 2 * runs);
        classes = Arrays.copyOf(classes, 2 * runs);
      }
      classes[runs++] = (byte) taught;
    }
    ends[runs - 1] = end;
  }

  int ticks() {
    return start(runs);
  }

  private int start(int run) {
    return run == 0 ? 0 : ends[run - 1];
  }

  int ticksOf(int taught) {
    int count = 0;
    for (int run = 0; run < runs; run++) {
      count += classes[run] == taught ? ends[run] - start(run) : 0;
    }
    return count;
  }

  /** The class of each tick from one up to another. */
  byte[] classes(int from, int to) {
    byte[] taught = new byte[to - from];
    int found = Arrays.binarySearch(ends, 0, runs, from);
    for (int run = Math.abs(found + 1); run < runs && start(run) < to; run++) {
      Arrays.fill(
          taught, Math.max(from, start(run)) - from, Math.min(to, ends[run]) - from, classes[run]);
    }
    return taught;
  }

  /** The taught tick at which the running sum of weights, given by class, passes a value. */
  int tickAt(double wanted, float[] weights) {
    int tick = 0;
    double left = wanted;
    for (int run = 0; run < runs && left >= 0; run++) {
      if (classes[run] != Lesson.SKIPPED) {
        double weight = weights[classes[run]];
        tick = (int) Math.min(ends[run] - 1, start(run) + left / weight);
        left -= weight * (ends[run] - start(run));
      }
    }
    return tick;
  }
}
