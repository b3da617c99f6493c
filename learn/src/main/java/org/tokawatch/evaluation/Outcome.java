package org.tokawatch.evaluation;

import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Text;
import org.tokawatch.predictor.HeldOut.TestShot;

/** What became of one shot. Its first alarm decides. They are listed from the worst to the best. */
public enum Outcome {
  MISSED,
  FALSE_ALARM,
  TARDY,
  PREMATURE,
  /** A safe shot with no alarm, in which the predictor faulted or was never armed. */
  UNJUDGED,
  /** Mitigation ended the shot, so nobody knows how it would have ended. */
  MITIGATED,
  ON_TIME,
  QUIET;

  public static Outcome of(TestShot shot, Response response, WarningWindow window) {
    boolean alarmed = !Double.isNaN(response.alarmTime());
    if (!Double.isNaN(shot.mitigationTime())) {
      return MITIGATED;
    }
    if (Double.isNaN(shot.disruptionTime())) {
      return alarmed ? FALSE_ALARM : response.faulted() || !response.armed() ? UNJUDGED : QUIET;
    }
    double warning = shot.disruptionTime() - response.alarmTime();
    return !alarmed
        ? MISSED
        : window.tooEarly(warning) ? PREMATURE : window.tooLate(warning) ? TARDY : ON_TIME;
  }

  /** Whether it is one of the outcomes of a disruption. */
  public boolean disruptive() {
    return this == ON_TIME || this == PREMATURE || this == TARDY || this == MISSED;
  }

  /** Whether it is one of the outcomes of a safe shot that could be judged. */
  public boolean safe() {
    return this == FALSE_ALARM || this == QUIET;
  }

  @Override
  public String toString() {
    return Text.words(this);
  }
}
