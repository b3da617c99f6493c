package org.tokawatch.train;

import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.shot.Label;

/**
 * What a model learns to tell apart: ticks within the horizon of a disruption, and ticks at which
 * an alarm would be premature or false. Those between are not taught, as an alarm is fine either
 * way.
 */
public record Target(WarningWindow window, double horizon) {

  /** A tick's part in training. */
  public enum Role {
    NEGATIVE,
    POSITIVE,
    SKIPPED
  }

  public Role role(Label label, double time) {
    double warning = label.end() - time;
    if (warning > Math.min(window.max(), 3 * horizon) + WarningWindow.SLACK) {
      return Role.NEGATIVE;
    }
    boolean near = warning <= horizon + WarningWindow.SLACK && warning >= -WarningWindow.SLACK;
    return near && label.isDisruptive() ? Role.POSITIVE : Role.SKIPPED;
  }
}
