package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.report.Report;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.train.Training;
import org.tokawatch.train.threshold.Threshold;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "score",
    header = "Judge scores from any tool by the same rules.",
    footer = "  tokawatch score my-scores.csv shots.parquet --warning 10ms..100ms --threshold 0.5")
final class Score extends Task {
  @Parameters(
      index = "0",
      paramLabel = "SCORES",
      description =
          "A table of shot, time and score, which is empty while not armed. An alarm column of 0 and 1 will do too.")
  Path file;

  @Mixin DataOptions data;
  @Mixin GoalOptions goal;

  @Option(
      names = "--threshold",
      paramLabel = "X",
      order = 12,
      description =
          "The score that raises the alarm. Default: from the alarm column, or else the best with hindsight.")
  @Nullable Float threshold;

  @Option(
      names = "--only-scored",
      order = 13,
      description =
          "Leave out shots that SCORES does not have. By default they count as never armed.")
  boolean onlyScored;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 14,
      description = "Also write DIR/report.html.")
  @Nullable Path out;

  @Override
  void run(Console console, Workers workers) {
    if (threshold != null && !Float.isFinite(threshold)) {
      throw new BadInputException("--threshold is " + threshold + ". Give a finite number.");
    }
    if (out != null) {
      checkOutput(Report.fileIn(out), data, file);
    }
    Shots all = data.read(workers);
    ScoreFile scores = ScoreFile.read(file, all);
    Shots shots = onlyScored ? all.keep(scores::has) : all;
    List<String> notes = new ArrayList<>(Evaluation.unusable(shots));
    int absent = all.keep(id -> !scores.has(id)).size();
    if (absent > 0) {
      notes.add(
          onlyScored
              ? "Left out: " + Text.count(absent, "shot") + " with no scores."
              : "To judge only the shots that have scores, add --only-scored.");
    }
    Provenance.Goal aim =
        goal.apply(Training.of(Threshold.defaults()).with(workers)).pacedBy(shots.usable()).goal();
    console.evaluation(
        Evaluations.score(nameOf(file), scores, Optional.ofNullable(threshold), shots, aim, workers)
            .noting(notes),
        out,
        workers);
  }

  static String nameOf(Path scores) {
    return String.valueOf(scores.getFileName());
  }
}
