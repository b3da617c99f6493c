package org.tokawatch.train;

import java.util.List;
import java.util.function.DoubleToIntFunction;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;

/**
 * What a model learns to tell apart, by the time that is left until the disruption. Ticks in no
 * span are not taught.
 *
 * @param negatives a span with no end takes in the safe shots too
 */
public record Target(Span positive, List<Span> negatives) implements Lesson {
  /** Seconds before the disruption, from the nearest to the furthest. */
  public record Span(double from, double to) {
    public boolean contains(double warning) {
      return warning >= from - WarningWindow.SLACK && warning <= to + WarningWindow.SLACK;
    }
  }

  /** Ticks within the horizon, against those at which an alarm would be far too early, or false. */
  public static Target within(double horizon, WarningWindow window) {
    return new Target(
        new Span(0, horizon),
        List.of(
            new Span(
                Math.min(window.max(), 3 * horizon) + 2 * WarningWindow.SLACK,
                Double.POSITIVE_INFINITY)));
  }

  @Override
  public Target inTime(WarningWindow window, double stretch) {
    double horizon = Math.min(window.max(), window.min() + stretch * (positive.to - window.min()));
    return new Target(
        new Span(Math.min(window.min(), horizon / 2), horizon), within(horizon, window).negatives);
  }

  @Override
  public int classes() {
    return 2;
  }

  @Override
  public boolean isRareEvent() {
    return true;
  }

  @Override
  public DoubleToIntFunction of(Shot shot) {
    return time -> classAt(shot.label(), time);
  }

  private int classAt(Label label, double time) {
    double warning = label.end() - time;
    if (positive.contains(warning)) {
      return label.isDisruptive() ? 1 : SKIPPED;
    }
    for (Span negative : negatives) {
      if (negative.contains(warning)) {
        return 0;
      }
    }
    return SKIPPED;
  }
}
