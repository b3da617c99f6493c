package org.tokawatch.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.Text;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.BoundarySearch;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.dataset.Shots;
import org.tokawatch.report.BoundaryReport;
import org.tokawatch.report.Report;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Families;
import org.tokawatch.symbolic.Criterion;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "boundary",
    header = "Find the boundary between safe and disruptive plasmas, as an equation.",
    description =
        "It fits a model of the probability of disruption in two or three signals, and an equation to one of its contours. Both are tested on a quarter of the shots that neither saw. Where there is no contour, or no equation fits, it says so and writes only the report.",
    footer = {
      "  tokawatch boundary shots.parquet --out boundary",
      "  tokawatch boundary shots.parquet --signals n_equal_1_mode,li --warning murari --out boundary"
    })
final class Boundary extends Task {
  @Mixin DataOptions data;
  @Mixin FitOptions fit;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 0,
      description = "Write DIR/report.html, DIR/equation.tkw and DIR/equation.py.")
  Path out;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      order = 1,
      description = "Any model that gives a probability. Default: svm.")
  String model = "svm";

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      order = 2,
      converter = Converters.Share.class,
      description = "The probability of the contour. Default: 60%%.")
  double level = BoundarySearch.PUBLISHED_LEVEL;

  @Option(
      names = "--dimensions",
      paramLabel = "2|3",
      order = 3,
      description =
          "How many signals to scan for. Default: the two or three in --signals; or else two, unless a third does clearly better.")
  int dimensions;

  @Option(
      names = "--criterion",
      paramLabel = "bic|aic",
      order = 4,
      description = "What weighs an equation's error against its size. Default: bic.")
  String criterion = "bic";

  @Option(
      names = "--cause",
      paramLabel = "TEXT",
      order = 5,
      description =
          "Leave out disruptions of any other cause, as each cause has a boundary of its own.")
  String cause = "";

  @Override
  void run(Console console, Workers workers) {
    Training training =
        Families.configure(
                List.of(fit.common(seed, workers).with(BoundarySearch.standIn(model))),
                fit.settings)
            .getFirst();
    fit.device.requireUseBy(List.of(training.trainer()));
    BoundarySearch search =
        new BoundarySearch(training, level, Text.choice(criterion, Criterion.values()), dimensions);
    Path predictor = out.resolve("equation.tkw");
    Path python = out.resolve("equation.py");
    Stream.of(Report.fileIn(out), predictor, python).forEach(file -> checkOutput(file, data));
    Shots all = data.audited(fit, console, workers);
    Shots shots = cause.isEmpty() ? all.usable() : all.usable().ofCause(cause);
    BoundaryFindings found = search.run(fit.holdOut(shots, seed));
    BoundaryReport report = new BoundaryReport(found);
    Report page = report.page(SignalRows.classic(training, shots), workers);
    found
        .equation()
        .ifPresentOrElse(
            equation -> {
              equation.predictor().save(predictor);
              AtomicFile.write(python, draft -> Files.writeString(draft, equation.python()));
            },
            () -> Stream.of(predictor, python).forEach(AtomicFile::delete));
    console.report(
        page,
        out,
        found,
        Console.paragraphs(
            List.of(
                report.summary(),
                Console.lines(found.scorecard().noting(Evaluation.unusable(all))),
                found.equation().stream()
                    .map(_ -> "Wrote " + predictor + " and " + python + ".")
                    .toList())));
  }
}
