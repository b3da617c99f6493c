package org.tokawatch.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evolve.Contest;
import org.tokawatch.evolve.Evolution;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.report.EvolutionReport;
import org.tokawatch.report.Report;
import org.tokawatch.search.TrialLog;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.work.Digest;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evolve",
    header =
        "Evolve APODIS's signals, windows and settings with a genetic algorithm, then train it.",
    description =
        "The search never sees the quarter of the shots that the printed figures come from. Genomes go to PREDICTOR.trials.jsonl, and the same command resumes from there, also with more generations.",
    footer = "  tokawatch evolve shots.parquet --warning 10ms..1s --out evolved.tkw")
final class Evolve extends Task {
  @Mixin DataOptions data;
  @Mixin SparkOption spark;
  @Mixin FitOptions fit;
  @Mixin EvolutionOptions size;

  @Option(
      names = "--out",
      paramLabel = "PREDICTOR",
      required = true,
      order = 0,
      description = "The .tkw file to write.")
  Path out;

  @Option(
      names = "--report",
      paramLabel = "DIR",
      order = 1,
      description = "Write DIR/report.html. Default: evolved-report, for --out evolved.tkw.")
  @Nullable Path report;

  @Option(
      names = "--weights",
      paramLabel = "A,B,C",
      order = 4,
      description =
          "The points for an alarm on time, a late one and a quiet safe shot. They choose the genome, and the threshold within --false-alarms. Default: 5,2,3.")
  Points weights = Points.PUBLISHED;

  private record Found(
      @JsonUnwrapped Trained trained, Evolved search, int resumed, String report) {}

  @Override
  void run(Console console, Workers workers) {
    Evolution evolution = size.evolution(Evolution.PUBLISHED.generations());
    Contest.requireFree(fit.settings);
    Training given =
        Families.configure(
                fit.common(seed, workers), List.of(Apodis.defaults().family()), fit.settings)
            .getFirst();
    fit.device.requireUseBy(List.of(given.trainer()));
    Path folder =
        Objects.requireNonNullElse(
            report, Path.of(out.toString().replaceFirst("(?i)\\.tkw$", "") + "-report"));
    checkPredictorOutput(out, data);
    checkOutput(Report.fileIn(folder), data);
    Shots shots = data.audited(fit, console, workers);
    Split split = fit.holdOut(shots.usable(), seed);
    Training fixed = given.pacedBy(shots.usable());
    TrialLog log = TrialLog.beside(out, Digest.of(shots, workers), weights, seed, fit.describe());
    Evolved evolved =
        evolution.run(
            new Contest(
                fixed.with(fixed.options().with(options -> options.points = weights)),
                split.train(),
                log));

    Evaluation test =
        Evaluations.beside(evolved.both(split.train()), fixed, split)
            .noting(Evaluation.unusable(shots));
    Predictor predictor =
        Evaluations.withEvidence(
            evolved.training().with(workers.within("all shots")).fit(shots), fixed, shots, test);
    predictor.save(out);
    EvolutionReport search = new EvolutionReport(evolved);
    Trained trained = Trained.of(predictor, out, shots, List.of());
    console.report(
        search.page(test, workers),
        folder,
        new Found(trained, evolved, log.resumed(), Report.fileIn(folder).toString()),
        Console.paragraphs(
            List.of(
                List.of(
                    search.summary()
                        + (log.resumed() == 0
                            ? ""
                            : " "
                                + Text.count(log.resumed(), "genome")
                                + " came from an earlier run.")),
                Stream.concat(
                        Stream.of("The search's winner:"), Console.pairs(search.winner()).stream())
                    .toList(),
                trained.lines())));
  }
}
