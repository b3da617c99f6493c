package org.tokawatch.cli;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.report.Table;
import org.tokawatch.search.Axis;
import org.tokawatch.search.Search;
import org.tokawatch.search.Trial;
import org.tokawatch.search.TrialLog;
import org.tokawatch.study.Objectives;
import org.tokawatch.train.Timing;
import org.tokawatch.train.Training;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.work.Digest;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    header = "Search for a model's best settings or signals, then train with them.",
    description =
        "The search cross-validates by shot, and never sees the quarter of the shots that the printed figures come from. Trials go to PREDICTOR.trials.jsonl, and the same command resumes from there.",
    footer = {
      "  tokawatch tune shots.parquet --model boosting --out tuned.tkw",
      "  tokawatch tune shots.parquet --model svm --search grid --over c=0.1,1 --over gamma=0.01..0.3 --out tuned.tkw"
    })
final class Tune extends Fit {
  private enum Strategy {
    PARZEN,
    GRID,
    AXIS,
    FORWARD
  }

  @Mixin SparkOption spark;

  @Option(
      names = "--search",
      paramLabel = "KIND",
      order = 2,
      description =
          "parzen (guided, with early pruning), grid, axis (one at a time) or forward (adds signals). Default: parzen.")
  String strategy = "parzen";

  @Option(
      names = "--over",
      paramLabel = "KEY=VALUES",
      order = 3,
      description =
          "A setting to search, as in depth=2,4,8 or learning_rate=0.01..0.3. Default: the model's main ones.")
  Map<String, String> over = Map.of();

  @Option(
      names = "--trials",
      paramLabel = "N",
      order = 4,
      description = "The most trials. Default: 30 for parzen, and 200 for the others.")
  @Nullable Integer trials;

  @Option(names = "--folds", paramLabel = "N", order = 4, description = "Default: 3.")
  int folds = 3;

  Tune() {
    super(Boosting.defaults().family());
  }

  @Override
  Choice choose(Shots shots, Workers workers) {
    Strategy kind = Text.choice(strategy, Strategy.values());
    if (model.equalsIgnoreCase(Auto.NAME)) {
      throw new BadInputException(
          "tune searches the settings of one model, and auto is several. Name one with --model.");
    }
    List<Axis> axes =
        over.isEmpty()
            ? Objectives.usualAxes(model).stream()
                .filter(axis -> !fit.settings.containsKey(axis.key()))
                .toList()
            : over.entrySet().stream()
                .map(axis -> Axis.parse(axis.getKey(), axis.getValue()))
                .toList();
    // A mistake in any value is reported now, and not when the search gets to it.
    axes.forEach(
        axis ->
            axis.values().forEach(value -> check(fit.with(Map.of(axis.key(), value)), workers)));

    TrialLog log =
        TrialLog.beside(
            out,
            Digest.of(shots, workers),
            model,
            kind,
            folds,
            seed,
            target.target,
            String.valueOf(target.horizon),
            fit.describe());
    Search search =
        new Search(
            objective(shots, workers),
            folds,
            Objects.requireNonNullElse(trials, kind == Strategy.PARZEN ? 30 : 200),
            log);
    switch (kind) {
      case PARZEN -> search.parzen(axes, seed);
      case GRID ->
          search.grid(over.isEmpty() ? axes.stream().limit(3).map(Axis::coarse).toList() : axes);
      case AXIS -> search.axisByAxis(axes);
      case FORWARD -> search.forward(fit.common(seed, workers).usableSignals(shots));
    }
    return new Choice(search.best().settings(), search.trials(), summary(search, log));
  }

  private Trial.Objective objective(Shots shots, Workers workers) {
    List<Split> splits = target.splits(shots, part -> fit.folds(part, folds, seed));
    AtomicInteger count = new AtomicInteger();
    Supplier<Workers> next = () -> workers.within("search, trial " + count.incrementAndGet());
    if (target.isState()) {
      return Objectives.kappa(
          settings ->
              target.methods(List.of(model), fit.with(settings), seed, next.get()).getFirst(),
          shots,
          splits,
          workers);
    }
    Optional<Timing> timing = Optional.of(Timing.of(shots, workers));
    return Objectives.onTime(
        settings -> {
          Training training =
              target.trainings(List.of(model), fit.with(settings), seed, next.get()).getFirst();
          return new Training(training.trainer(), training.options(), timing, training.workers());
        },
        splits,
        workers);
  }

  private List<String> summary(Search search, TrialLog log) {
    String measure = target.isState() ? "kappa" : "on-time rate";
    Table table =
        new Table(
            "",
            "",
            List.of(measure, "best trials"),
            search.trials().stream()
                .sorted(Trial.bestFirst())
                .limit(5)
                .map(
                    trial ->
                        Table.Row.of(
                            Text.fixed(trial.mean(), 3),
                            trial.settings().isEmpty()
                                ? "the defaults"
                                : Text.settings(trial.settings())))
                .toList());
    return Stream.concat(
            Stream.of(
                "The search ran %s over %s; %d were pruned, and %d came from an earlier run. Its best %s is flattered by the choosing: go by the held-out figures below.%s"
                    .formatted(
                        Text.count(search.trials().size(), "trial"),
                        Text.count(folds, "fold"),
                        search.trials().stream().filter(Trial::pruned).count(),
                        Math.min(log.resumed(), search.trials().size()),
                        measure,
                        search.cutShort()
                            ? " The budget ended it early: raise --trials to go on."
                            : "")),
            table.lines().stream())
        .toList();
  }
}
