package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.explain.Explainer;
import org.tokawatch.explain.Explanation;
import org.tokawatch.predictor.Stored;
import org.tokawatch.report.ExplanationReport;
import org.tokawatch.report.Report;
import org.tokawatch.report.Table;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    header = "Say which signals matter overall, and which raised each alarm.",
    description =
        "It uses SHAP for trees and occlusion for other models, and draws attention where there is some. It needs no labels.",
    footer = "  tokawatch explain predictor.tkw shots.parquet --shot 30420 --out explanation")
final class Explain extends Task {
  private static final String TABLE = "attributions.csv";
  private static final int PRINTED_ALARMS = 20;

  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file.")
  Path file;

  @Mixin DataOptions data;

  @Option(
      names = "--shot",
      paramLabel = "N",
      split = ",",
      order = 0,
      description = "Explain only these shots.")
  List<Long> numbers = new ArrayList<>();

  @Option(
      names = "--most",
      paramLabel = "N",
      order = 1,
      description =
          "Without --shot, explain at most so many shots, spread through DATA. Default: 100.")
  int most = 100;

  @Option(names = "--occlusion", order = 2, description = "Use occlusion for trees too.")
  boolean occlusion;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 3,
      description = "Also write DIR/report.html and DIR/" + TABLE + ".")
  @Nullable Path out;

  /** The command that explains these shots, for a page to add a shot's number to. */
  static String command(Path predictor, DataOptions data) {
    List<String> words = new ArrayList<>(List.of("tokawatch", "explain", word(predictor)));
    data.paths.forEach(path -> words.add(word(path)));
    if (!data.labels.isEmpty()) {
      words.addAll(List.of("--labels", word(Path.of(data.labels))));
    }
    return String.join(" ", words);
  }

  /** A path for a shell. Pages get passed on, so no folder above the working one is named. */
  private static String word(Path path) {
    Path here = Path.of("").toAbsolutePath();
    Path shown =
        !path.isAbsolute()
            ? path
            : path.startsWith(here)
                ? here.relativize(path)
                : Objects.requireNonNullElse(path.getFileName(), path);
    return Console.shellWord(shown.toString().isEmpty() ? "." : shown.toString());
  }

  @Override
  void run(Console console, Workers workers) {
    BadInputException.requireRange("The number of shots", most, 1, 1e9);
    if (out != null) {
      checkOutput(Report.fileIn(out), data, file);
      checkOutput(out.resolve(TABLE), data, file);
    }
    Stored stored = Stored.load(file);
    Shots all = data.read(workers);
    Compatibility.check(stored, all);
    Explainer explainer = occlusion ? Explainer.byOcclusion(stored) : Explainer.of(stored);
    Explanation explanation = explainer.explain(chosen(all), workers);
    ExplanationReport report = new ExplanationReport(explanation, all.name(), all.size());
    List<String> lines =
        Console.paragraphs(
            List.of(report.sentences(), report.ranking().lines(), alarms(report.alarms())));
    if (out == null) {
      console.result(report.summary(), lines);
    } else {
      explanation.write(out.resolve(TABLE));
      console.report(
          report.page(),
          out,
          report.summary(),
          Console.paragraphs(List.of(lines, List.of("Wrote " + out.resolve(TABLE) + "."))));
    }
  }

  private Shots chosen(Shots all) {
    for (long number : numbers) {
      if (all.ids().stream().noneMatch(id -> id.number() == number)) {
        throw new BadInputException(
            "%s has no shot %d. Give --shot one of its shots: %s."
                .formatted(
                    all.name(),
                    number,
                    Text.some(all.ids().stream().map(ShotId::number).toList())));
      }
    }
    return numbers.isEmpty() ? all.spread(most) : all.keep(id -> numbers.contains(id.number()));
  }

  private static List<String> alarms(Table table) {
    int count = table.rows().size();
    if (count <= PRINTED_ALARMS) {
      return count == 0 ? List.of() : table.lines();
    }
    return Stream.concat(
            table.lines().stream().limit(1 + PRINTED_ALARMS),
            Stream.of("and " + (count - PRINTED_ALARMS) + " more, which --out and --json give."))
        .toList();
  }
}
