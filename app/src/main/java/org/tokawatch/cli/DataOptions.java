package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.audit.Audit;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.DataSet;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.ReadRequest;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.layout.Layouts;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.Timing;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The shots that a command reads, and where their labels come from. */
final class DataOptions {

  @Parameters(
      index = "+",
      arity = "0..*",
      paramLabel = "DATA",
      description =
          "Tables, files of arrays, folders of them or a data set file. See docs/formats.md.")
  List<Path> paths = List.of();

  @Option(
      names = "--labels",
      paramLabel = "detect|FILE",
      order = 50,
      description =
          "Find disruptions in the current, or read labels from a table of shot and t_disrupt, or from a file that the workbench or autolabel wrote. Default: the time_until_disrupt column.")
  String labels = "";

  @Option(
      names = "--keep-intentional",
      order = 51,
      description = "Use disruptions that are marked intentional too.")
  boolean keepIntentional;

  private final List<Finding> findings = new ArrayList<>();

  /** Everything that it reads. */
  List<Path> files() {
    return request(paths).files();
  }

  private ReadRequest request(List<Path> data) {
    return new ReadRequest(data, labels, keepIntentional);
  }

  /** What the label file says, if one was given. */
  Map<ShotId, ShotLabels> labelTable(Shots shots) {
    return labels.isEmpty() || labels.equalsIgnoreCase(Labelling.DETECT)
        ? Map.of()
        : Labelling.asTable(shots, Path.of(labels));
  }

  Shots read(Workers workers) {
    return read(workers, DataSet.REFUSE);
  }

  /** A doubt about the unit of time is passed on, and need not stop it. */
  Shots read(Workers workers, Consumer<String> doubts) {
    if (paths.isEmpty()) {
      throw new BadInputException("DATA is missing. Give " + Layouts.KNOWN + ".");
    }
    workers.progress().report("reading", 0);
    return request(paths).open(doubts);
  }

  /** Shots to play to a predictor: on its scale, and with its delays. */
  Shots readFor(Stored stored, Workers workers) {
    Shots shots = read(workers);
    Compatibility.check(stored, shots);
    return shots.delayedAsIn(stored.data().availability());
  }

  /**
   * Shots to fit on: the audit's findings go with the command's result, and a shot that repeats
   * another is dropped.
   */
  Shots audited(FitOptions fit, Console console, Workers workers) {
    return distinct(read(workers), UnaryOperator.identity(), fit, console, workers);
  }

  /** The same for the shots of --test. Their findings follow the others. */
  Shots auditedTest(List<Path> tables, FitOptions fit, Console console, Workers workers) {
    return distinct(read(tables, workers), Finding::inTestShots, fit, console, workers);
  }

  private Shots distinct(
      Shots shots,
      UnaryOperator<Finding> worded,
      FitOptions fit,
      Console console,
      Workers workers) {
    Audit audit = audit(shots, fit.goal.window, workers);
    findings.addAll(audit.findings().stream().map(worded).toList());
    console.show(List.copyOf(findings));
    return audit.distinct(shots);
  }

  static Audit audit(Shots shots, @Nullable WarningWindow window, Workers workers) {
    boolean paced =
        shots.spread(100).ids().stream().anyMatch(id -> shots.load(id).times().length > 1);
    return Audit.of(
        shots,
        window != null
            ? window
            : paced ? Timing.of(shots, workers).window() : WarningWindow.parse("ratta"),
        workers);
  }

  /** The shots, or made ones if no DATA was given. */
  Shots auditedOr(Supplier<Shots> made, FitOptions fit, Console console, Workers workers) {
    return paths.isEmpty() ? request(paths).labelled(made.get()) : audited(fit, console, workers);
  }

  /** Other shots, labelled in the same way. */
  Shots read(List<Path> tables, Workers workers) {
    workers.progress().report("reading", 0);
    return request(tables).open();
  }
}
