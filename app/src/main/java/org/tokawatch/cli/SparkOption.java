package org.tokawatch.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.train.Device;
import org.tokawatch.work.Spreader;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The option of the commands that a cluster can share. */
final class SparkOption {
  private static final String NAME = "--spark";

  @Option(
      names = NAME,
      paramLabel = "MASTER",
      order = 91,
      defaultValue = "${sys:spark.master}",
      description =
          "Spread the work over Apache Spark, as in spark://host:7077 or local[8]. Results do not depend on it. See docs/spark.md.")
  @Nullable String master;

  /** The cluster that a command's options name, if they name one. */
  static Optional<Spreader> connect(CommandSpec command) {
    if (!(value(command, NAME) instanceof String master)) {
      return Optional.empty();
    }
    if (value(command, "--device") instanceof Device device
        && device != Device.CPU
        && !master.startsWith("local")) {
      throw new BadInputException(
          "A cluster's workers have no libtorch, so --device %s goes with --spark 'local[N]' only. Leave out one of the two."
              .formatted(device));
    }
    return Optional.of(Spreader.onSpark(master));
  }

  private static @Nullable Object value(CommandSpec command, String name) {
    OptionSpec option = command.findOption(name);
    return option == null ? null : option.getValue();
  }
}
