package org.tokawatch.cli;

import org.jspecify.annotations.Nullable;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.train.Training;
import picocli.CommandLine.Option;

/** What alarms are to achieve. */
final class GoalOptions {
  @Option(
      names = "--warning",
      paramLabel = "MIN..MAX",
      order = 10,
      description =
          "When an alarm is on time, as in 10ms..100ms, or a preset: frnn, disruption-bench, murari, ratta. Default: from the length of the shots.")
  @Nullable WarningWindow window;

  @Option(
      names = "--false-alarms",
      paramLabel = "SHARE",
      order = 11,
      converter = Converters.Share.class,
      description = "The share of safe shots that may raise an alarm. Default: 5%%.")
  @Nullable Double falseAlarms;

  Training apply(Training training) {
    Training windowed = window == null ? training : training.warning(window);
    return falseAlarms == null ? windowed : windowed.falseAlarms(falseAlarms);
  }
}
