package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.label.Labelling;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The shots that a command reads, and where their labels come from. */
final class DataOptions {
  private static final String DETECT = "detect";

  @Parameters(
      index = "+",
      arity = "0..*",
      paramLabel = "DATA",
      description = "CSV or Parquet tables with shot, time and signals, or folders of them.")
  List<Path> paths = List.of();

  @Option(
      names = "--labels",
      paramLabel = "detect|FILE",
      order = 50,
      description =
          "Find disruptions in the current, or read them from a table of shot and t_disrupt; or read states from such a file as autolabel writes. Default: the time_until_disrupt column.")
  String labels = "";

  @Option(
      names = "--keep-intentional",
      order = 51,
      description = "Use disruptions that are marked intentional too.")
  boolean keepIntentional;

  /** Everything that it reads. */
  List<Path> files() {
    return labels.isEmpty() || labels.equalsIgnoreCase(DETECT)
        ? paths
        : Stream.concat(paths.stream(), Stream.of(Path.of(labels))).toList();
  }

  Shots read(Workers workers) {
    if (paths.isEmpty()) {
      throw new BadInputException(
          "DATA is missing. Give a CSV or Parquet table of shots, or a folder of them.");
    }
    return read(paths, workers);
  }

  /** The shots, or made ones if no DATA was given. */
  Shots readOr(Supplier<Shots> made, Workers workers) {
    return paths.isEmpty() ? labelled(made.get()) : read(workers);
  }

  /** Other shots, labelled in the same way. */
  Shots read(List<Path> tables, Workers workers) {
    workers.progress().report("reading", 0);
    return labelled(Shots.read(tables.toArray(Path[]::new)));
  }

  private Shots labelled(Shots given) {
    Shots labelled =
        labels.isEmpty()
            ? given
            : labels.equalsIgnoreCase(DETECT)
                ? Labelling.detect(given)
                : Labelling.fromFile(given, Path.of(labels));
    return keepIntentional ? labelled.relabelled(id -> labelled.label(id).unprovoked()) : labelled;
  }
}
