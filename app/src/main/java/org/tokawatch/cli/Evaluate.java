package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Drift;
import org.tokawatch.evaluation.SignalFault;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.predictor.Stored;
import org.tokawatch.report.AgeingReport;
import org.tokawatch.report.FaultReport;
import org.tokawatch.report.Report;
import org.tokawatch.report.StateReport;
import org.tokawatch.report.Supplement;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.FaultTrial;
import org.tokawatch.study.StateEvaluation;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    header = "Test a predictor on labelled shots that it has not seen.",
    description =
        "Shots that it was trained on are left out. If no others are given, it shows the figures that train stored.",
    footer = {
      "  tokawatch evaluate predictor.tkw new-shots.parquet --out evaluation",
      "  tokawatch evaluate predictor.tkw new-shots.parquet --faults"
    })
final class Evaluate extends Task {
  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file from train.")
  Path file;

  @Mixin DataOptions data;
  @Mixin SparkOption spark;
  @Mixin LostOption lost;
  @Mixin FaultOptions faults;

  @Option(
      names = "--warning",
      paramLabel = "MIN..MAX",
      description = "Judge by this window, not the one that it was trained for.")
  @Nullable WarningWindow window;

  @Option(names = "--out", paramLabel = "DIR", description = "Also write DIR/report.html.")
  @Nullable Path out;

  @Override
  void run(Console console, Workers workers) {
    if (out != null) {
      checkOutput(Report.fileIn(out), data, file);
      console.leadTo(Explain.command(file, data));
    }
    switch (Stored.load(file)) {
      case Predictor predictor -> evaluate(predictor, console, workers);
      case Classifier classifier -> {
        if (window != null) {
          throw new BadInputException(
              file + " classifies states, so --warning has nothing to do. Leave it out.");
        }
        evaluate(classifier, console, workers);
      }
    }
  }

  private void evaluate(Classifier classifier, Console console, Workers workers) {
    Optional<SignalFault.Sizes> sizes = faults.sizesFor(classifier);
    StateEvaluation evaluation = StateEvaluations.evaluate(classifier, data.read(workers), workers);
    console.states(
        new StateReport(evaluation, lost.states),
        sizes.stream()
            .map(
                size ->
                    FaultReport.ofStates(
                        FaultTrial.of(classifier, evaluation, size, seed, workers)))
            .toList(),
        out);
  }

  private void evaluate(Predictor predictor, Console console, Workers workers) {
    Optional<SignalFault.Sizes> sizes = faults.sizesFor(predictor);
    Shots shots = data.read(workers);
    Provenance.Goal own = predictor.provenance().goal();
    Provenance.Goal goal =
        window == null ? own : new Provenance.Goal(window, false, own.falseAlarms());
    Evaluation evaluation =
        Evaluations.evaluate(predictor, shots, goal, workers).noting(Evaluation.unusable(shots));
    List<Supplement> more = new ArrayList<>();
    if (!evaluation.recalled()) {
      Drift.of(predictor, evaluation.shots(), workers)
          .ifPresent(drift -> more.add(AgeingReport.drift(drift, evaluation)));
    }
    sizes.ifPresent(
        size ->
            more.add(
                FaultReport.ofAlarms(FaultTrial.of(predictor, evaluation, size, seed, workers))));
    console.evaluation(evaluation, more, out, workers);
  }
}
