package org.tokawatch.audit;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.feature.Input;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/**
 * One signal in one shot, in a few numbers.
 *
 * @param scale its typical magnitude
 * @param largest its largest magnitude
 * @param interval the usual time between its values
 * @param present the share of its samples that have a value
 * @param valid the share of its values inside the catalogue's range
 * @param constant its value if it has only one, else NaN
 * @param line if it moves in step with the time or the row number: its slope in each, and its last
 *     value
 * @param switchLead for a signal with two values, how long before the disruption it first changes
 * @param ending how it behaves as the plasma ends
 */
public record SignalSummary(
    double scale,
    double largest,
    double interval,
    double present,
    double valid,
    double constant,
    List<Double> line,
    double switchLead,
    Ending ending) {
  /**
   * A signal's samples up to the end of the plasma.
   *
   * @param interval the time between its last few values
   * @param lost whether it has a gap in the last stretch
   * @param lostEarlier whether it has one in an equal stretch from the middle of the shot
   * @param covered the share of the plasma's time in which it has no gap
   * @param frozen whether it ends in a run of one value, having changed at every sample before
   * @param frozenEarlier whether it is in such a run in the middle of the shot
   */
  public record Ending(
      double interval,
      boolean lost,
      boolean lostEarlier,
      double covered,
      boolean frozen,
      boolean frozenEarlier) {}

  private static final int LAST_VALUES = 3;

  /** So many changes in a row show that a signal is alive. */
  private static final int CHANGES = 4;

  /** Empty for a signal of which the shot has no value. */
  public static Map<String, SignalSummary> of(Shot shot, Collection<String> names) {
    double[] times = shot.times();
    Optional<Current> current = Current.of(shot).filter(ip -> ip.peak() > 0);
    double start =
        current
            .map(ip -> ip.signal().times()[ip.firstAbove(ip.peak() / 5)])
            .orElse(times.length == 0 ? 0 : times[0]);
    double last = times.length == 0 ? 0 : times[times.length - 1];
    double end =
        Math.min(
            last,
            shot.label().isSafe()
                ? current.map(ip -> ip.signal().times()[ip.lastAbove(ip.peak() / 5)]).orElse(last)
                : shot.label().end());
    Map<String, SignalSummary> summaries = new LinkedHashMap<>();
    IdentityHashMap<double[], Double> intervals =
        new IdentityHashMap<>(); // most signals share a clock
    for (String name : names) {
      Signal whole = shot.signals().get(name);
      if (whole == null) {
        continue;
      }
      Signal signal = whole.present();
      if (signal.size() > 0) {
        double interval = intervals.computeIfAbsent(signal.times(), _ -> signal.interval());
        summaries.put(
            name,
            of(
                shot,
                Catalogue.input(name, "", 0, 0, 0),
                signal,
                interval,
                signal.size() / (double) whole.size(),
                ending(signal, interval, start, end)));
      }
    }
    return summaries;
  }

  private static SignalSummary of(
      Shot shot, Input range, Signal signal, double interval, double present, Ending ending) {
    float[] values = signal.values();
    int valid = 0;
    int firstChange = -1;
    float largest = 0;
    boolean twoValued = true;
    for (int i = 0; i < values.length; i++) {
      valid += Float.isNaN(range.clean(values[i])) ? 0 : 1;
      largest = Math.abs(values[i]) > largest ? Math.abs(values[i]) : largest;
      if (values[i] != values[0]) {
        firstChange = firstChange < 0 ? i : firstChange;
        twoValued &= values[i] == values[firstChange];
      }
    }
    int last = values.length - 1;
    double rise = values[last] - (double) values[0];
    boolean linear =
        firstChange >= 0 && (isLinear(values, i -> signal.times()[i]) || isLinear(values, i -> i));
    return new SignalSummary(
        signal.scale(),
        largest,
        interval,
        present,
        valid / (double) values.length,
        firstChange < 0 ? values[0] : Double.NaN,
        linear
            ? List.of(
                rise / (signal.times()[last] - signal.times()[0]),
                rise / last,
                (double) values[last])
            : List.of(),
        firstChange >= 0 && twoValued
            ? shot.label().time() - signal.times()[firstChange]
            : Double.NaN,
        ending);
  }

  private static Ending ending(Signal signal, double interval, double start, double end) {
    int last = signal.indexAt(end + WarningWindow.SLACK);
    double stretch = Math.min((end - start) / 3, Math.max(10 * interval, (end - start) / 10));
    double middle = (start + end) / 2;
    return new Ending(
        last < LAST_VALUES
            ? Double.NaN
            : (signal.times()[last] - signal.times()[last - LAST_VALUES]) / LAST_VALUES,
        gaps(signal, end - stretch, end, interval) > 0,
        gaps(signal, middle - stretch, middle, interval) > 0,
        1 - gaps(signal, start, end, interval) / (end - start),
        isFrozen(signal.values(), last - 1), // the sample at the very end may be from after it
        isFrozen(signal.values(), signal.indexAt(middle)));
  }

  /** A command, or a value that is held between updates, was not changing before its run. */
  private static boolean isFrozen(float[] values, int at) {
    int from = at;
    while (from > 0 && values[from - 1] == values[at]) {
      from--;
    }
    return at - from + 1 >= LAST_VALUES
        && from >= CHANGES
        && IntStream.range(from - CHANGES, from).allMatch(i -> values[i] != values[i + 1]);
  }

  /** The seconds in a stretch at which the latest value is over two and a half intervals old. */
  private static double gaps(Signal signal, double from, double to, double interval) {
    double[] times = signal.times();
    double sum = 0;
    for (int i = signal.indexAt(from); i < times.length && (i < 0 || times[i] < to); i++) {
      double stale = i < 0 ? from : times[i] + 2.5 * interval;
      double next = i + 1 < times.length ? times[i + 1] : to;
      if (!(next <= stale)) {
        sum += Math.max(0, Math.min(to, next) - Math.max(from, stale));
      }
    }
    return sum;
  }

  private static boolean isLinear(float[] values, IntToDoubleFunction axis) {
    int last = values.length - 1;
    double rise = values[last] - (double) values[0];
    double slope = rise / (axis.applyAsDouble(last) - axis.applyAsDouble(0));
    for (int i = 0; i < last; i++) {
      double expected = values[0] + slope * (axis.applyAsDouble(i) - axis.applyAsDouble(0));
      if (Math.abs(values[i] - expected) > 1e-3 * Math.abs(rise) + Math.ulp(values[i])) {
        return false;
      }
    }
    return last >= 4;
  }
}
