package org.tokawatch.format;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Decimals;

/**
 * Finds when one shot disrupts from its rows' times until then. Rounding can make every row say
 * something else, so what they say is kept in a {@link RowStore}, as runs of a time and a count.
 */
final class Countdown {
  private static final int RUN_BYTES = Double.BYTES + Integer.BYTES;

  private final RowStore.Rows runs;
  private double said;
  private int saying;
  private double first = Double.POSITIVE_INFINITY;
  private double last = Double.NEGATIVE_INFINITY;

  Countdown(RowStore store) {
    runs = store.newRows();
  }

  void add(double time, double until) {
    if (!Double.isFinite(until)) {
      return;
    }
    first = time < first ? time : first;
    last = time > last ? time : last;
    // Some tools hold the countdown at zero after the disruption, so zeros count only when alone.
    if (until == 0) {
      return;
    }
    double disruption = Decimals.tidied(time + until);
    if (disruption != said && saying > 0) {
      runs.add(RUN_BYTES).putDouble(said).putInt(saying);
      saying = 0;
    }
    said = disruption;
    saying++;
  }

  /** Ends the adding. The disruption is where most rows put it; NaN if none does. */
  double finish() {
    NavigableMap<Double, Integer> counts = new TreeMap<>();
    if (saying > 0) {
      counts.put(said, saying);
    }
    for (ByteBuffer earlier = runs.read(); earlier.hasRemaining(); ) {
      counts.merge(earlier.getDouble(), earlier.getInt(), Integer::sum);
    }
    runs.discard();
    double span = last - first;
    if (span > 0 && !(quantile(counts, 0.75) - quantile(counts, 0.25) <= 0.1 * span)) {
      throw new BadInputException(
          "time_until_disrupt does not count down as time goes up. Leave it empty in safe shots, and state its unit if it differs from time's, as in 'time_until_disrupt [ms]'.");
    }
    return counts.isEmpty() && span == 0 ? first : quantile(counts, 0.5);
  }

  private static double quantile(NavigableMap<Double, Integer> counts, double share) {
    double left = share * counts.values().stream().mapToInt(count -> count).sum();
    for (Map.Entry<Double, Integer> entry : counts.entrySet()) {
      left -= entry.getValue();
      if (left <= 0) {
        return entry.getKey();
      }
    }
    return Double.NaN;
  }
}
