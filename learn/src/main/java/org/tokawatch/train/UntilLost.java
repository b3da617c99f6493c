package org.tokawatch.train;

import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleToIntFunction;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.Sampling;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;

/**
 * A target for shots that stop being scored shortly before they disrupt, because a signal is lost.
 * The ticks before that loss stand in for those before the disruption, which no model will be
 * shown.
 */
record UntilLost(Target target, Sampling sampling) implements Lesson {
  /** The loss comes ahead of the disruption already, so the last ticks are not too late. */
  @Override
  public Lesson inTime(WarningWindow window, double stretch) {
    double horizon = target.inTime(window, stretch).positive().to();
    return new UntilLost(Target.within(horizon, window), sampling);
  }

  @Override
  public int classes() {
    return target.classes();
  }

  @Override
  public boolean isRareEvent() {
    return true;
  }

  @Override
  public DoubleToIntFunction of(Shot shot) {
    DoubleSummaryStatistics armed = new DoubleSummaryStatistics();
    ArmedTicks.times(sampling, shot, time -> armed.accept(Math.min(time, shot.label().end())));
    return target.of(
        shot.label().isDisruptive() && armed.getCount() > 0
            ? shot.with(Label.disruptive(armed.getMax(), "", ""))
            : shot);
  }
}
