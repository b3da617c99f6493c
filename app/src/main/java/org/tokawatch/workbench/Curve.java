package org.tokawatch.workbench;

import java.util.BitSet;
import java.util.stream.DoubleStream;
import org.tokawatch.base.Decimals;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Signal;

/**
 * A signal that can be drawn at any zoom. It is thinned to the lowest and the highest sample of
 * each pixel, at their own times, so that no spike vanishes.
 */
final class Curve {
  private static final int BLOCK = 256;

  /** Points to join by lines. A value of NaN is a gap. */
  record Points(double[] times, double[] values) {}

  private final double[] times;
  private final float[] values;

  /** Where each whole block of samples has its extremes. */
  private final int[] lowest;

  private final int[] highest;

  /** Where values are missing for longer than the signal's own pace explains. */
  private final BitSet gapAfter = new BitSet();

  Curve(Signal signal) {
    Signal present = signal.present();
    times = present.times();
    values = present.values();
    double longest = 2.5 * present.interval();
    for (int row = 0, kept = 0; present.size() < signal.size() && kept < times.length; row++) {
      if (!Float.isNaN(signal.values()[row])) {
        if (kept > 0
            && Float.isNaN(signal.values()[row - 1])
            && times[kept] - times[kept - 1] > longest) {
          gapAfter.set(kept - 1);
        }
        kept++;
      }
    }
    lowest = new int[times.length / BLOCK];
    highest = new int[lowest.length];
    for (int block = 0; block < lowest.length; block++) {
      int low = block * BLOCK;
      int high = low;
      for (int row = low; row < (block + 1) * BLOCK; row++) {
        low = values[row] < values[low] ? row : low;
        high = values[row] > values[high] ? row : high;
      }
      lowest[block] = low;
      highest[block] = high;
    }
  }

  /** What lies between two times, and the sample on either side, for a plot so many pixels wide. */
  Points between(double from, double to, int pixels) {
    DoubleStream.Builder when = DoubleStream.builder();
    DoubleStream.Builder what = DoubleStream.builder();
    int stop = Math.min(times.length, Clocks.indexAt(times, to) + 2);
    double pixel = (to - from) / pixels;

    for (int start = Math.max(0, Clocks.indexAt(times, from)), end; start < stop; start = end) {
      double edge = Math.min(to, from + pixel * (Math.floor((times[start] - from) / pixel) + 1));
      end =
          times[start] < from
              ? start + 1
              : Math.clamp(Clocks.indexAt(times, edge) + 1, start + 1, stop);
      for (int row : extremes(start, end)) {
        when.add(times[row]);
        what.add(Decimals.widened(values[row]));
      }
      if (end < stop && gapAfter.get(end - 1)) {
        when.add((times[end - 1] + times[end]) / 2);
        what.add(Double.NaN);
      }
    }
    return new Points(when.build().toArray(), what.build().toArray());
  }

  /** The rows of the lowest and the highest value, in order. */
  private int[] extremes(int start, int end) {
    int low = start;
    int high = start;
    for (int row = start; row < end; ) {
      boolean whole = row % BLOCK == 0 && row + BLOCK <= end;
      int lower = whole ? lowest[row / BLOCK] : row;
      int higher = whole ? highest[row / BLOCK] : row;
      low = values[lower] < values[low] ? lower : low;
      high = values[higher] > values[high] ? higher : high;
      row += whole ? BLOCK : 1;
    }
    return low == high ? new int[] {low} : new int[] {Math.min(low, high), Math.max(low, high)};
  }
}
