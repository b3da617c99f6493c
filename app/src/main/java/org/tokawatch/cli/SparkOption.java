package org.tokawatch.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that a cluster can share. {@link Task} acts on it. */
final class SparkOption {
  static final String NAME = "--spark";

  @Option(
      names = NAME,
      paramLabel = "MASTER",
      order = 91,
      defaultValue = "${sys:spark.master}",
      description =
          "Spread the work over Apache Spark, as in spark://host:7077 or local[8]. Results do not depend on it. See docs/spark.md.")
  @Nullable String master;
}
