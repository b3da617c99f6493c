package org.tokawatch.explain;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;

/**
 * The ticks of a shot that are explained, which are few enough to bound the work.
 *
 * @param armed the times of all the armed ticks, up to the disruption or mitigation
 * @param even some of those, evenly spread
 * @param times those, and the ones that lead up to the alarm
 * @param alarm the time of the first alarm; NaN for none
 */
record Moments(Shot.Rows rows, double[] armed, double[] even, double[] times, double alarm) {
  private static final int EVEN = 100;
  private static final int BEFORE_ALARM = 30;

  static Moments of(Stored stored, Shot shot) {
    DoubleStream.Builder clock = DoubleStream.builder();
    ArmedTicks.times(stored.plan().sampling(), shot, clock);
    double end = stored instanceof Predictor ? shot.label().end() : Double.POSITIVE_INFINITY;
    double[] armed = clock.build().filter(time -> time <= end + WarningWindow.SLACK).toArray();
    double alarm =
        stored instanceof Predictor predictor
            ? Scorer.of(predictor).respond(shot, predictor.provenance().goal().window()).alarmTime()
            : Double.NaN;
    double[] even = Explainer.spread(armed.length, EVEN).mapToDouble(i -> armed[i]).toArray();
    int afterAlarm = Math.max(0, Arrays.binarySearch(armed, alarm) + 1);
    double[] times =
        DoubleStream.concat(
                Arrays.stream(even),
                Arrays.stream(armed, Math.max(0, afterAlarm - BEFORE_ALARM), afterAlarm))
            .sorted()
            .distinct()
            .toArray();
    return new Moments(shot.rows(stored.plan().sampling().names()), armed, even, times, alarm);
  }

  /** The place of a tick among the explained ones; negative if it is not one of them. */
  int indexOf(double time) {
    return Arrays.binarySearch(times, time);
  }

  /** Plays the shot as it was, and stops at each armed tick. */
  void play(FeaturePlan plan, ArmedTicks.Visitor visitor) {
    ArmedTicks.visit(
        plan,
        rows,
        (time, features) -> {
          if (Arrays.binarySearch(armed, time) >= 0) {
            visitor.tick(time, features);
          }
        });
  }
}
