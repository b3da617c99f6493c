package org.tokawatch.train;

import java.util.List;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/**
 * The pace of some shots, from which the defaults for the warning window and the step follow.
 *
 * @param duration how long the typical plasma lasts
 * @param interval the typical time between rows. It is that of the safe shots where there are any,
 *     as sampling often speeds up before a disruption.
 */
public record Timing(double duration, double interval) {

  public static Timing of(Shots shots, Workers workers) {
    Shots some = shots.spread(100);
    Shots safe = shots.where(Label::isSafe).spread(100);
    Shots paced = safe.size() > 0 ? safe : some;
    List<Double> durations = workers.map("timing shots", some.ids(), id -> duration(some.load(id)));
    List<Double> intervals =
        workers.map("timing shots", paced.ids(), id -> paced.load(id).interval());
    double interval = Quantiles.of(intervals, value -> value).median();
    if (Double.isNaN(interval)) {
      throw new BadInputException(
          "The shots in "
              + shots.name()
              + " have one row each. A predictor needs a row for each sample in time.");
    }
    double duration = Math.max(10 * interval, Quantiles.of(durations, value -> value).median());
    return new Timing(duration, Double.parseDouble(Text.number(interval, 3)));
  }

  private static double duration(Shot shot) {
    double[] times = shot.times();
    return Current.of(shot)
        .map(Current::duration)
        .orElse(times.length == 0 ? 0 : times[times.length - 1] - times[0]);
  }

  /**
   * A window in line with those that the field uses: 5ms..30ms for a plasma of 0.1 s, 10ms..100ms
   * for 0.4 s, and 30ms..1s for 20 s.
   */
  public WarningWindow window() {
    double min =
        Durations.round(Math.max(interval, Math.min(0.012 * Math.cbrt(duration), duration / 15)));
    double max = 0.3 * Math.min(duration, Math.sqrt(duration));
    return new WarningWindow(min, Durations.round(Math.max(max, 4 * min)));
  }

  /**
   * The end of the window or, where that is open or far off, as far as precursors can be hoped for.
   */
  public double reach(WarningWindow window) {
    return Math.min(
        window.max(),
        Math.max(
            4 * window.min(),
            Math.max(window().max(), Double.isInfinite(window.max()) ? 0 : duration / 2)));
  }

  /** A whole number of intervals: one, unless that makes the window over a hundred ticks long. */
  double step(WarningWindow window) {
    double reach = reach(window);
    return wholeIntervals(Math.clamp(window.min() / 2, reach / 400, reach / 100));
  }

  /** The longest step of whole intervals that is no longer than this, or else one interval. */
  public double wholeIntervals(double wanted) {
    return Double.parseDouble(
        Text.number(interval * Math.max(1, Math.floor(wanted / interval + 1e-9)), 9));
  }
}
