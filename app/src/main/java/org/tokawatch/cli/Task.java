package org.tokawatch.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.TableFormat;
import org.tokawatch.work.Spreader;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command, with the options that all of them have. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    footerHeading = "%nExample:%n")
abstract class Task {
  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 90,
      description = "The same seed gives the same result. Default: 0.")
  long seed;

  @Option(
      names = "--threads",
      paramLabel = "N",
      order = 91,
      description = "Default: one for each core. Results do not depend on it.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--json", order = 92, description = "Print the result as one JSON object.")
  boolean json;

  @Option(
      names = ConfigFile.OPTION,
      paramLabel = "FILE",
      order = 93,
      description = "Take options from a TOML file. Those typed here win.")
  @Nullable Path config;

  @Spec CommandSpec spec;

  abstract void run(Console console, Workers workers);

  final void execute(PrintWriter out, PrintWriter err) {
    try (ProgressLine progress = new ProgressLine(err)) {
      Console console = new Console(out, err, json, progress);
      Workers workers = Workers.of(threads).reportingTo(progress);
      try (Spreader cluster = SparkOption.connect(spec).orElse(null)) {
        run(console, cluster == null ? workers : workers.sendingTo(cluster));
      }
    }
  }

  /**
   * Refuses an output that cannot be written or would replace an input, before any work is done.
   */
  final void checkOutput(Path output, DataOptions data, Path... others) {
    List<Path> inputs = new ArrayList<>(data.files());
    inputs.addAll(List.of(others));
    if (config != null) {
      Outputs.requireOther(output, config);
    }
    Outputs.check(output, inputs);
  }

  /** The same, for a predictor. */
  final void checkPredictorOutput(Path output, DataOptions data, Path... others) {
    if (TableFormat.of(output).isPresent()) {
      throw new BadInputException(
          output
              + " is the name of a table, and this command writes a predictor. End --out with .tkw.");
    }
    checkOutput(output, data, others);
  }
}
