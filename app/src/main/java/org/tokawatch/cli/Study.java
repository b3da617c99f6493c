package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evolve.Evolution;
import org.tokawatch.report.AdityaReport;
import org.tokawatch.report.ApodisReport;
import org.tokawatch.report.ElmReport;
import org.tokawatch.report.JetReport;
import org.tokawatch.report.MurariReport;
import org.tokawatch.report.Report;
import org.tokawatch.report.StateReport;
import org.tokawatch.report.StudyReport;
import org.tokawatch.simulation.Machine;
import org.tokawatch.study.StudySetup;
import org.tokawatch.study.aditya.AdityaFindings;
import org.tokawatch.study.aditya.AdityaStudy;
import org.tokawatch.study.apodis.ApodisFindings;
import org.tokawatch.study.apodis.ApodisStudy;
import org.tokawatch.study.elm.ElmFindings;
import org.tokawatch.study.elm.ElmStudy;
import org.tokawatch.study.jet.JetFindings;
import org.tokawatch.study.jet.JetStudy;
import org.tokawatch.study.murari.MurariFindings;
import org.tokawatch.study.murari.MurariStudy;
import org.tokawatch.train.Device;
import org.tokawatch.train.net.Learners;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "study",
    header = "Repeat a published study, on simulated shots or on yours, and write a report.",
    description = {
      "aditya: an LSTM against a transformer on a short-pulse machine.",
      "jet: five models on standard and portable signals (Croonen et al.).",
      "elm-states: classifying, auto-labelling and forecasting four ELM states.",
      "boundary: the disruption boundary as an equation (Murari et al.).",
      "apodis: APODIS against its evolved form (Ratta et al.).",
      "Without DATA it simulates shots. The paper's choices are the defaults."
    },
    footer = {
      "  tokawatch study aditya --out aditya",
      "  tokawatch study jet shots.parquet --test other-machine.parquet --out jet"
    })
final class Study extends Task {
  enum Paper {
    ADITYA,
    JET,
    ELM_STATES,
    BOUNDARY,
    APODIS
  }

  private static final int GENERATIONS = 25;

  @Parameters(
      index = "0",
      paramLabel = "STUDY",
      description = "aditya, jet, elm-states, boundary or apodis.")
  String name;

  @Mixin DataOptions data;
  @Mixin FitOptions fit;
  @Mixin EvolutionOptions size;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 0,
      description = "Write DIR/report.html.")
  Path out;

  @Option(
      names = "--test",
      paramLabel = "DATA",
      order = 1,
      description = "For jet: another machine's shots, to test the predictors on too.")
  List<Path> test = List.of();

  @Option(
      names = "--own-labels",
      order = 2,
      description =
          "For aditya: use the data's labels, not the paper's clusters of quench time. --labels implies it.")
  boolean ownLabels;

  @Override
  void run(Console console, Workers workers) {
    Paper paper = Text.choice(name, Paper.values());
    if (paper != Paper.JET && !test.isEmpty()) {
      throw new BadInputException(
          "This study holds out its own test shots, so --test has nothing to do. Give all the shots as DATA.");
    }
    if (paper != Paper.ADITYA && ownLabels) {
      throw new BadInputException(
          "This study always uses the data's own labels. Leave out --own-labels.");
    }
    if (paper != Paper.APODIS && (size.population != null || size.generations != null)) {
      throw new BadInputException(
          "--population and --generations are for study apodis. Leave them out.");
    }
    if (fit.device != Device.CPU && (paper == Paper.BOUNDARY || paper == Paper.APODIS)) {
      throw new BadInputException("This study trains no network. Leave out --device.");
    }
    Learners.on(fit.device);
    checkOutput(Report.fileIn(out), data, test.toArray(Path[]::new));
    StudySetup setup = fit.setup(seed, workers);
    switch (paper) {
      case ADITYA -> {
        Shots shots = data.auditedOr(() -> AdityaStudy.simulated(seed), fit, console, workers);
        AdityaFindings findings =
            new AdityaStudy(shots, ownLabels || !data.labels.isEmpty(), setup).run();
        show(
            new AdityaReport(findings),
            findings,
            Console.lines(findings.scorecard()),
            console,
            workers);
      }
      case JET -> {
        Shots shots =
            data.auditedOr(() -> JetStudy.simulated(Machine.LARGE, seed), fit, console, workers);
        Optional<Shots> other =
            !test.isEmpty()
                ? Optional.of(data.auditedTest(test, fit, console, workers))
                : data.paths.isEmpty()
                    ? Optional.of(JetStudy.simulated(Machine.MEDIUM, seed + 1))
                    : Optional.empty();
        JetFindings findings = new JetStudy(shots, setup).run(other);
        show(
            new JetReport(findings),
            findings,
            Console.lines(findings.scorecard()),
            console,
            workers);
      }
      case BOUNDARY -> {
        MurariFindings findings =
            new MurariStudy(
                    data.auditedOr(() -> MurariStudy.simulated(seed), fit, console, workers), setup)
                .run();
        show(
            new MurariReport(findings),
            findings,
            Console.lines(findings.plane().scorecard()),
            console,
            workers);
      }
      case APODIS -> {
        Evolution evolution = size.evolution(GENERATIONS);
        ApodisFindings findings =
            new ApodisStudy(
                    data.auditedOr(() -> ApodisStudy.simulated(seed), fit, console, workers),
                    evolution,
                    setup)
                .run();
        show(
            new ApodisReport(findings),
            findings,
            Console.lines(findings.scorecard()),
            console,
            workers);
      }
      case ELM_STATES -> {
        ElmFindings findings =
            new ElmStudy(
                    data.auditedOr(() -> ElmStudy.simulated(seed), fit, console, workers), setup)
                .run();
        show(
            new ElmReport(findings),
            findings,
            Console.lines(new StateReport(findings.byShot(), List.of())),
            console,
            workers);
      }
    }
  }

  private void show(
      StudyReport report,
      Object findings,
      List<String> scorecard,
      Console console,
      Workers workers) {
    List<String> changed =
        Stream.of(
                Text.settings(fit.settings),
                fit.step == null ? "" : "a step of " + Durations.format(fit.step),
                fit.signals.isEmpty() ? "" : "the signals " + Text.some(fit.signals))
            .filter(part -> !part.isEmpty())
            .toList();
    List<String> overrides =
        changed.isEmpty()
            ? List.of()
            : List.of(
                "This run was given "
                    + String.join("; ", changed)
                    + ". That overrides whatever is said below of the paper's settings.");
    console.report(
        report.page(overrides, workers),
        out,
        findings,
        Console.paragraphs(
            List.of(
                report.summary(),
                overrides,
                report.headline().lines(),
                List.of("By our own rules:"),
                scorecard)));
  }
}
