package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.report.AgeingReport;
import org.tokawatch.report.Report;
import org.tokawatch.report.StateReport;
import org.tokawatch.study.Comparison;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Families;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.study.StateMethod;
import org.tokawatch.study.WalkForward;
import org.tokawatch.train.StateCensus;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    header = "Compare models and baselines on the same held-out shots, and write a report.",
    footer = {
      "  tokawatch compare shots.parquet --warning 10ms..100ms --out comparison",
      "  tokawatch compare old.parquet --test new.parquet --scores trip.csv --out comparison",
      "  tokawatch compare shots.parquet --walk-forward --models boosting --out comparison"
    })
final class Compare extends Task {
  @Mixin DataOptions data;
  @Mixin SparkOption spark;
  @Mixin FitOptions fit;
  @Mixin TargetOptions target;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 0,
      description = "Write DIR/report.html.")
  Path out;

  @Option(
      names = "--models",
      paramLabel = "NAME",
      split = ",",
      order = 1,
      completionCandidates = Fit.ModelNames.class,
      description = "Among ${COMPLETION-CANDIDATES}. Default: boosting,forest,svm.")
  List<String> models = Families.QUICK;

  @Option(
      names = "--test",
      paramLabel = "DATA",
      order = 2,
      description = "Train on all of DATA, and test on these shots. Repeat it for more files.")
  List<Path> test = List.of();

  @Option(
      names = "--folds",
      paramLabel = "N",
      order = 3,
      description =
          "Without --test, hold out each of N parts in turn; 1 holds out one quarter. Default: 5.")
  @Nullable Integer folds;

  @Option(
      names = "--scores",
      paramLabel = "FILE",
      order = 4,
      description =
          "Add another tool's scores or alarms, such as the machine's present trip, in the form that score takes. Repeat it for more.")
  List<Path> scores = List.of();

  @Option(
      names = "--walk-forward",
      order = 5,
      description =
          "Retrain before each of the --folds blocks of shots on all the earlier ones, and show what that gains over training once on the first.")
  boolean walkForward;

  @Override
  void run(Console console, Workers workers) {
    if (walkForward && (!test.isEmpty() || fit.splitting == Converters.Splitting.RANDOM)) {
      throw new BadInputException(
          "--walk-forward goes through DATA in the order of its shots. Leave out --test and --split random, and give all the shots as DATA.");
    }
    if (walkForward && target.isState()) {
      throw new BadInputException(
          "--walk-forward is for disruptions. With --target state, leave it out.");
    }

    if (!test.isEmpty() && (folds != null || fit.splitting != Converters.Splitting.LATEST)) {
      throw new BadInputException(
          "--test names the test shots, so --folds and --split have nothing to do. Leave out one or the other.");
    }
    checkOutput(
        Report.fileIn(out),
        data,
        Stream.concat(test.stream(), scores.stream()).toArray(Path[]::new));
    if (target.isState()) {
      compareStates(console, workers);
    } else {
      compareAlarms(console, workers);
    }
  }

  private List<Split> splits(Shots shots, Shots tested) {
    return test.isEmpty()
        ? target.splits(shots, part -> fit.folds(part, Objects.requireNonNullElse(folds, 5), seed))
        : List.of(
            new Split(
                shots,
                tested,
                "those given with --test, after training on " + Text.withoutFolders(shots.name())));
  }

  private void compareStates(Console console, Workers workers) {
    List<StateMethod> methods = target.methods(models, fit, seed, workers);
    if (!scores.isEmpty()) {
      throw new BadInputException(
          "--scores is for disruptions. With --target state, leave it out.");
    }
    Shots shots = target.labelled(data.audited(fit, console, workers), workers);
    Shots tested =
        test.isEmpty()
            ? shots
            : StateCensus.testable(
                StateCensus.of(data.auditedTest(test, fit, console, workers), workers).shots());
    console.states(
        new StateReport(
            StateEvaluations.compare(methods, tested, splits(shots, tested)), target.lost.states),
        out);
  }

  private void compareAlarms(Console console, Workers workers) {
    List<Training> trainings = target.trainings(models, fit, seed, workers);
    Shots shots = data.audited(fit, console, workers);
    Shots tested = test.isEmpty() ? shots : data.auditedTest(test, fit, console, workers);
    List<Split> splits = splits(shots.usable(), tested.usable());
    Map<String, ScoreFile> outside = new LinkedHashMap<>();
    for (Path file : scores) {
      if (outside.put(Score.nameOf(file), ScoreFile.read(file, tested)) != null) {
        throw new BadInputException(
            "Two --scores files are named "
                + Score.nameOf(file)
                + ". Rename one, as the report shows them by name.");
      }
    }
    Comparison comparison = new Comparison(trainings, outside);
    List<String> unusable = Evaluation.unusable(tested);
    if (walkForward) {
      WalkForward walk =
          WalkForward.of(comparison, shots, splits.stream().map(Split::test).toList());
      console.evaluation(
          walk.evaluation().noting(unusable), List.of(AgeingReport.retraining(walk)), out, workers);
    } else {
      console.evaluation(comparison.run(tested, splits).noting(unusable), out, workers);
    }
  }
}
