package org.tokawatch.cli;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.evaluation.SignalFault;
import org.tokawatch.predictor.Stored;
import picocli.CommandLine.Option;

/** Whether to try failing signals, and how badly they fail. */
final class FaultOptions {
  @Option(
      names = "--faults",
      order = 20,
      description =
          "Also test with each input lost, frozen, noisy, offset or late. See docs/ageing.md.")
  boolean wanted;

  @Option(
      names = "--fault-noise",
      paramLabel = "SHARE",
      order = 21,
      converter = Converters.Share.class,
      description = "Its standard deviation, against a signal's typical magnitude. Default: 10%%.")
  @Nullable Double noise;

  @Option(
      names = "--fault-offset",
      paramLabel = "SHARE",
      order = 22,
      converter = Converters.Share.class,
      description = "Against a signal's typical magnitude. Default: 20%%.")
  @Nullable Double offset;

  @Option(
      names = "--fault-delay",
      paramLabel = "TIME",
      order = 23,
      converter = Converters.Seconds.class,
      description = "Default: 5 of the predictor's steps.")
  @Nullable Double delay;

  /** Empty unless faults are wanted. */
  Optional<SignalFault.Sizes> sizesFor(Stored predictor) {
    if (!wanted) {
      if (noise != null || offset != null || delay != null) {
        throw new BadInputException(
            "The size of a fault has nothing to do without --faults. Add it.");
      }
      return Optional.empty();
    }
    SignalFault.Sizes usual = SignalFault.Sizes.usualFor(predictor);
    return Optional.of(
        new SignalFault.Sizes(
            Objects.requireNonNullElse(noise, usual.noise()),
            Objects.requireNonNullElse(offset, usual.offset()),
            Objects.requireNonNullElse(delay, usual.delay())));
  }
}
