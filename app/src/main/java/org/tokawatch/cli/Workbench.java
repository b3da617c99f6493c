package org.tokawatch.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.DataSet;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.format.TableSource;
import org.tokawatch.layout.DataSetFile;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Stored;
import org.tokawatch.work.Workers;
import org.tokawatch.workbench.Server;
import org.tokawatch.workbench.Setup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "workbench",
    header = "Look at shots and label them, in a browser.",
    description =
        "It prints an address, and serves the page there until Ctrl-C. Each edit is saved at once in a label file that train reads; the data is never changed. See docs/workbench.md.",
    footer = "  tokawatch workbench shots.parquet --predictor predictor.tkw")
final class Workbench extends Task {
  @Parameters(
      arity = "1..*",
      paramLabel = "DATA",
      description =
          "Tables, files of arrays, folders of them or a data set file. See docs/formats.md.")
  List<Path> paths = List.of();

  @Option(
      names = "--labels",
      paramLabel = "FILE|detect",
      description =
          "The .csv label file to open or create. Default: NAME.labels.csv beside the data. With detect, shots that have no label start from the quench detector's, in that default file.")
  String labels = "";

  @Option(
      names = "--predictor",
      paramLabel = "FILE",
      description = "A .tkw file, whose scores or states are shown as suggestions.")
  @Nullable Path predictor;

  @Option(names = "--port", paramLabel = "N", description = "Default: any that is free.")
  int port;

  @Option(
      names = "--author",
      paramLabel = "NAME",
      description = "Who the label file says made your labels. Default: your login name.")
  String author = System.getProperty("user.name");

  private record Ready(
      String address,
      int port,
      String labels,
      String train,
      String trainStates,
      int shots,
      boolean simulated,
      List<String> notes) {}

  @Override
  void run(Console console, Workers workers) {
    BadInputException.requireRange("--port", port, 0, 65_535);
    boolean detect = labels.equalsIgnoreCase(Labelling.DETECT);
    Path file = labels.isEmpty() || detect ? besideTheData() : Path.of(labels);
    List<Path> data = paths.stream().filter(path -> !isLabelFile(path, file)).toList();
    requireLabelFile(file, data);
    Optional<Stored> stored = Optional.ofNullable(predictor).map(Workbench::suggesting);
    workers.progress().report("reading", 0);
    Map<Path, String> unreadable = new ConcurrentSkipListMap<>();
    Shots shots = read(data, unreadable);
    Setup.Commands train =
        new Setup.Commands(
            trainCommand(data, file, "predictor"),
            trainCommand(data, file, "states") + " --target state");
    int spare = Math.max(1, threads / 2);
    Setup setup =
        new Setup(
            shots,
            unreadable,
            file,
            detect,
            stored,
            author,
            train,
            labelled -> DataOptions.audit(labelled, null, Workers.of(spare)).findings());
    try (Server server = new Server(setup, port, spare)) {
      List<String> notes = new ArrayList<>(server.notes());
      if (!unreadable.isEmpty()) {
        notes.add(
            "The list ends with %s that cannot be read, which train will refuse: %s."
                .formatted(Text.count(unreadable.size(), "file"), Text.some(unreadable.keySet())));
      }
      console.result(
          new Ready(
              server.address(),
              server.port(),
              file.toString(),
              train.disruptions(),
              train.states(),
              shots.size(),
              shots.simulated(),
              notes),
          List.of(server.address()));
      Stream.concat(
              Stream.of(
                  "Open that address to see %s. Ctrl-C stops it."
                      .formatted(
                          Text.count(shots.size(), shots.simulated() ? "simulated shot" : "shot")),
                  "From another computer, first run there: ssh -N -L %d:localhost:%1$d THIS-HOST"
                      .formatted(server.port()),
                  "Labels are saved in "
                      + file
                      + ". To train from them, for disruptions or for states:",
                  "  " + train.disruptions(),
                  "  " + train.states()),
              Console.notes(notes).stream())
          .forEach(console::aside);
      new CountDownLatch(1).await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Its output has a name that is not taken, as train would replace a predictor unasked. */
  private static String trainCommand(List<Path> data, Path labels, String name) {
    String out = name + ".tkw";
    for (int count = 2; Files.exists(Path.of(out)); count++) {
      out = name + "-" + count + ".tkw";
    }
    return Stream.concat(
            data.stream().map(Path::toString),
            Stream.of("--labels", labels.toString(), "--out", out))
        .map(Console::shellWord)
        .collect(Collectors.joining(" ", "tokawatch train ", ""));
  }

  /** If nothing at all can be read, the first file's error says most. */
  private static Shots read(List<Path> data, Map<Path, String> unreadable) {
    try {
      return DataSet.read(
          data,
          DataSet.REFUSE,
          (file, problem) -> unreadable.put(file, String.valueOf(problem.getMessage())));
    } catch (BadInputException e) {
      throw unreadable.values().stream().findFirst().map(BadInputException::new).orElse(e);
    }
  }

  private static Stored suggesting(Path file) {
    Stored stored = Stored.load(file);
    if (stored instanceof Classifier classifier && classifier.horizon() > 0) {
      throw new BadInputException(
          file
              + " forecasts, and labels are of the present state. Give one trained without --horizon.");
    }
    return stored;
  }

  private Path besideTheData() {
    Path first = paths.getFirst().normalize();
    Path named =
        String.valueOf(first.getFileName()).matches("\\.{0,2}")
            ? first.toAbsolutePath().normalize()
            : first;
    String name = String.valueOf(named.getFileName());
    return named.resolveSibling(
        (Files.isDirectory(named) ? name : name.replaceFirst("(\\.labels)?\\.\\w+$", ""))
            + ".labels.csv");
  }

  /** A shell's pattern such as *.csv takes in the label file too. */
  private static boolean isLabelFile(Path path, Path file) {
    return Outputs.same(path, file) && LabelTable.isOne(file);
  }

  private static void requireLabelFile(Path file, List<Path> data) {
    if (data.isEmpty()) {
      throw new BadInputException(
          file + " holds labels. Give the shots as DATA, and this file to --labels.");
    }
    if (!Text.extension(file).equals("csv")) {
      throw new BadInputException(
          "The workbench writes its labels as CSV, so end --labels with .csv. To start from the labels in %s, put them in the data first, with convert --labels."
              .formatted(file));
    }
    if (Files.exists(file)
        && (data.stream()
                .filter(DataSetFile::isOne)
                .flatMap(set -> DataSet.filesIn(set).stream())
                .anyMatch(input -> Outputs.same(input, file))
            || (!StateLabelFile.isOne(file) && TableSource.hasSamples(file, ReadingRules.NONE)))) {
      throw new BadInputException(
          file
              + " is a table of samples, or is named in the data set file, and the data is never changed. Give another --labels, or take it out of the data set file.");
    }
  }
}
