package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.report.Table;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.Evaluation;
import org.tokawatch.train.Recalibration;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "calibrate",
    header = "Set a new threshold from recent shots, and keep the model as it is.",
    description =
        "Shots that it was trained on are left out. The new predictor remembers these shots, so test it on later ones.",
    footer = "  tokawatch calibrate predictor.tkw recent.parquet --latest 200 --out calibrated.tkw")
final class Calibrate extends Task {
  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file from train.")
  Path file;

  @Mixin DataOptions data;

  @Option(
      names = "--out",
      paramLabel = "PREDICTOR",
      required = true,
      order = 0,
      description = "The new .tkw file to write.")
  Path out;

  @Option(
      names = "--false-alarms",
      paramLabel = "SHARE",
      order = 1,
      converter = Converters.Share.class,
      description =
          "The share of safe shots that may raise an alarm. Default: the predictor's own.")
  @Nullable Double falseAlarms;

  @Option(
      names = "--latest",
      paramLabel = "N",
      order = 2,
      description = "Take only the N labelled shots with the highest numbers. Default: all.")
  @Nullable Integer latest;

  /** A threshold, and what it does on the shots of the calibration. */
  private record Setting(float threshold, Rate onTime, Rate falseAlarms) {
    Setting(Predictor predictor, Scorecard card) {
      this(predictor.alarm().threshold(), card.onTime(), card.falseAlarms());
    }

    Table.Row row(String name) {
      return Table.Row.of(
          name, Text.number(threshold, 4), onTime.toString(), falseAlarms.toString());
    }
  }

  private record Calibrated(
      String out,
      boolean simulated,
      int shots,
      double falseAlarmBudget,
      Setting before,
      Setting after,
      List<String> notes) {}

  @Override
  void run(Console console, Workers workers) {
    if (latest != null) {
      BadInputException.requireRange("--latest", latest, 1, 1e9);
    }
    checkPredictorOutput(out, data, file);
    Predictor old = Predictor.load(file);
    double budget = falseAlarms == null ? old.provenance().goal().falseAlarms() : falseAlarms;
    Shots all = data.read(workers);
    Shots shots = recent(all.usable());
    Recalibration result = Recalibration.of(old, shots, budget, workers);
    result.predictor().save(out);
    Calibrated told =
        new Calibrated(
            out.toString(),
            shots.simulated(),
            result.after().results().size(),
            budget,
            new Setting(old, result.before()),
            new Setting(result.predictor(), result.after()),
            Stream.concat(Evaluation.unusable(all).stream(), result.notes().stream()).toList());
    console.result(told, lines(told));
  }

  private Shots recent(Shots shots) {
    if (latest == null) {
      return shots;
    }
    if (shots.spansMachines()) {
      throw new BadInputException(
          shots.name()
              + " has shots of several machines, whose numbers do not say which are the latest. Give the shots of one, or leave out --latest.");
    }
    List<ShotId> ids = shots.ids().subList(Math.max(0, shots.size() - latest), shots.size());
    return shots.keep(Set.copyOf(ids)::contains);
  }

  private static List<String> lines(Calibrated told) {
    return Console.paragraphs(
        List.of(
            List.of(
                "Calibrated on %s, for false alarms in %s of safe shots."
                    .formatted(
                        Text.shots(told.shots, told.simulated),
                        Text.percent(told.falseAlarmBudget))),
            new Table(
                    "",
                    "",
                    List.of("", "threshold", "on time", "false alarm"),
                    List.of(told.before.row("before"), told.after.row("after")))
                .lines(),
            List.of(
                "The new threshold was chosen on these shots, so its figures are no test, and the new file stores none. Evaluate it on later shots."),
            Console.notes(told.notes),
            List.of("Wrote " + told.out + ".")));
  }
}
