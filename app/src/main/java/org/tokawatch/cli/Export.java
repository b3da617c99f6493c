package org.tokawatch.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.export.CExport;
import org.tokawatch.export.OnnxExport;
import org.tokawatch.feature.Input;
import org.tokawatch.format.LabelFile;
import org.tokawatch.live.Rehearsal;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    header = "Write a predictor as C for a control loop, or its model as ONNX.",
    description =
        "The C is the whole predictor, from raw samples to the alarm. 'make check' compares it with Java on recorded samples: those of DATA, or else made-up ones.",
    footer = {
      "  tokawatch export predictor.tkw --to c --out c && make -C c check",
      "  tokawatch export predictor.tkw shots.parquet --to onnx --out onnx"
    })
final class Export extends Task {
  private static final int MOST_ROWS = 30_000;

  private enum Form {
    C,
    ONNX
  }

  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file.")
  Path file;

  @Mixin DataOptions data;

  @Option(
      names = "--to",
      paramLabel = "c|onnx",
      completionCandidates = Forms.class,
      required = true,
      order = 0,
      description = "The form to write.")
  String to;

  static final class Forms implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("c", "onnx").iterator();
    }
  }

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 1,
      description = "The folder to write it in.")
  Path out;

  @Option(
      names = "--prefix",
      paramLabel = "NAME",
      order = 2,
      description =
          "Starts every name in the C, so that two predictors link into one program. Default: from the predictor's file name.")
  @Nullable String prefix;

  private record Exported(String out, List<String> files, List<Input> inputs, List<String> notes) {}

  @Override
  void run(Console console, Workers workers) {
    Form form = Text.choice(to, Form.values());
    Stored stored = Stored.load(file).live();
    List<Shot.Rows> shots =
        data.paths.isEmpty() ? Rehearsal.of(stored, 8) : recorded(stored, workers);
    String stem =
        String.valueOf(file.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceFirst("\\.tkw$", "")
            .replaceAll("[^a-z0-9]+", "_")
            .replaceFirst("^(?![a-z])|^(?=tw$)", "p");
    Map<String, byte[]> files =
        form == Form.C
            ? new CExport(
                    stored,
                    Objects.requireNonNullElse(
                        prefix, stem.substring(0, Math.min(stem.length(), 31))))
                .files(shots)
            : new OnnxExport(stored).files(shots);
    files.keySet().forEach(name -> checkOutput(out.resolve(name), data, file));
    requireOurs(out.resolve("Makefile"), form);
    files.forEach(
        (name, bytes) -> AtomicFile.write(out.resolve(name), draft -> Files.write(draft, bytes)));
    List<String> notes = stored.data().availability().remarks(stored.plan().sampling().names());
    console.result(
        new Exported(out.toString(), List.copyOf(files.keySet()), stored.inputs(), notes),
        Console.paragraphs(
            List.of(
                List.of(
                    "Exported " + stored.summary(),
                    "Wrote " + Text.some(files.keySet()) + " in " + out + ".",
                    form == Form.C
                        ? "There, 'make check' compares it with Java, and 'make' builds a program that reads CSV."
                        : "It takes features, not raw signals: features.json describes them, and example.py runs it."),
                Console.notes(notes))));
  }

  private static void requireOurs(Path makefile, Form form) {
    if (form == Form.C
        && Files.exists(makefile)
        && !LabelFile.opening(makefile).contains("tokawatch_kernels.h")) {
      throw new BadInputException(
          makefile + " is not from an earlier export, and would be lost. Give another --out.");
    }
  }

  private List<Shot.Rows> recorded(Stored stored, Workers workers) {
    Shots shots = data.readFor(stored, workers);
    int longest =
        shots.spread(9).ids().stream()
            .mapToInt(id -> shots.load(id).times().length)
            .max()
            .orElse(1);
    Shots some = shots.spread(Math.max(1, MOST_ROWS / Math.max(1, longest)));
    return some.ids().stream()
        .map(id -> some.load(id).rows(stored.plan().sampling().names()))
        .toList();
  }
}
