package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.TableFormat;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Label;
import org.tokawatch.work.Conversion;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "convert",
    header = "Write shots as one CSV or Parquet table, in SI units, with their labels.",
    footer = "  tokawatch convert my-shots/ --labels detect --out shots.parquet")
final class Convert extends Task {
  @Mixin DataOptions data;
  @Mixin SparkOption spark;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "A .csv or .parquet file.")
  Path out;

  private record Written(
      String out,
      boolean simulated,
      int shots,
      int disruptive,
      int safe,
      int mitigated,
      int unknown,
      String labels,
      Map<String, String> signals,
      List<String> notes) {}

  @Override
  void run(Console console, Workers workers) {
    TableFormat.forWriting(out);
    checkOutput(out, data);
    writeAndTell(data.read(workers), out, console, workers);
  }

  static void writeAndTell(Shots shots, Path file, Console console, Workers workers) {
    Conversion.write(shots, file, workers);
    Written written =
        new Written(
            file.toString(),
            shots.simulated(),
            shots.size(),
            shots.count(Label::isDisruptive),
            shots.count(Label::isSafe),
            shots.count(Label::mitigated),
            shots.count(label -> !label.known()),
            shots.labelSources(),
            shots.units(),
            shots.notes());
    console.result(
        written,
        Console.paragraphs(
            List.of(
                List.of(
                    "Wrote %s: %s, %d disruptive, %d safe, %d mitigated and %d unknown."
                        .formatted(
                            file,
                            Text.shots(written.shots, written.simulated),
                            written.disruptive,
                            written.safe,
                            written.mitigated,
                            written.unknown),
                    "Labels: "
                        + (written.labels.isEmpty() ? "none" : written.labels)
                        + (shots.hasStates()
                            ? " of disruptions, and a state for each sample."
                            : "."),
                    "Signals: " + Text.some(shots.units().keySet()) + "."),
                Console.notes(shots.notes()),
                Console.notes(
                    shots.background().availability().equals(Availability.UNDECLARED)
                        ? List.of()
                        : List.of(
                            "The signals are at their recorded times. Keep [delays] and [real_time] in a data set file for this table too.")))));
  }
}
