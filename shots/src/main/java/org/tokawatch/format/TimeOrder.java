package org.tokawatch.format;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/** Puts rows in order of time, and makes one of those that share a time stamp. */
final class TimeOrder {
  private final double[] times;
  private final int @Nullable [] places; // where each row goes; null when all are in place

  TimeOrder(double[] stamps) {
    int inOrder = 1;
    while (inOrder < stamps.length && stamps[inOrder] > stamps[inOrder - 1]) {
      inOrder++;
    }
    if (inOrder >= stamps.length) {
      times = stamps;
      places = null;
      return;
    }
    double[] sorted = stamps.clone();
    Arrays.sort(sorted);
    double[] distinct =
        IntStream.range(0, sorted.length)
            .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
            .mapToDouble(i -> sorted[i])
            .toArray();
    times = distinct;
    places =
        Arrays.stream(stamps).mapToInt(stamp -> Arrays.binarySearch(distinct, stamp)).toArray();
  }

  /** A column as a signal, with the mean of the values that share a time. */
  Signal signal(float[] column) {
    if (places == null) {
      return new Signal(times, column);
    }
    double[] sums = new double[times.length];
    int[] counts = new int[times.length];
    for (int row = 0; row < column.length; row++) {
      if (!Float.isNaN(column[row])) {
        sums[places[row]] += column[row];
        counts[places[row]]++;
      }
    }
    float[] means = new float[times.length];
    for (int i = 0; i < means.length; i++) {
      means[i] = (float) (sums[i] / counts[i]);
    }
    return new Signal(times, means);
  }

  /** A column of names as states; of several at one time, the last in the alphabet stands. */
  States states(IntFunction<String> name) {
    String[] names = new String[times.length];
    Arrays.fill(names, "");
    for (int row = 0; row < (places == null ? times.length : places.length); row++) {
      int place = places == null ? row : places[row];
      if (name.apply(row).compareTo(names[place]) > 0) {
        names[place] = name.apply(row);
      }
    }
    return new States(times, List.of(names));
  }
}
