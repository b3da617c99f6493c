package org.tokawatch.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.audit.Audit;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.layout.DataSetFile;
import org.tokawatch.report.DataSetDraft;
import org.tokawatch.report.InspectionReport;
import org.tokawatch.report.Report;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    header = "Describe some shots, and look for flaws that would flatter a predictor.",
    footer = {
      "  tokawatch inspect shots.nc --out inspection",
      "  tokawatch inspect my-shots/ --draft my-shots.toml"
    })
final class Inspect extends Task {
  @Mixin DataOptions data;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 0,
      description = "Also write DIR/report.html.")
  @Nullable Path out;

  @Option(
      names = "--draft",
      paramLabel = "FILE",
      order = 1,
      description = "Also write a first draft of a data set file, which must not exist yet.")
  @Nullable Path draft;

  @Option(
      names = "--warning",
      paramLabel = "MIN..MAX",
      order = 2,
      description =
          "The window by which a bare clock is judged. Default: from the length of the shots.")
  @Nullable WarningWindow window;

  @Override
  void run(Console console, Workers workers) {
    if (out != null) {
      checkOutput(Report.fileIn(out), data);
    }
    if (draft != null
        && (Files.exists(draft)
            || !DataSetFile.isOne(draft)
            || data.paths.stream().anyMatch(DataSetFile::isOne))) {
      throw new BadInputException(
          "--draft takes a new file that ends in .toml, for data that has none yet. An existing one may hold your edits, and is never replaced.");
    }
    List<String> doubts = new ArrayList<>();
    Shots shots = data.read(workers, doubts::add);
    Audit audit = DataOptions.audit(shots, window, workers);
    for (String doubt : doubts) {
      audit =
          audit.with(
              new Finding(
                  Finding.Kind.SUSPECT_UNITS,
                  doubt,
                  List.of(Heading.TIME),
                  shots.ids(),
                  "Other commands refuse the data until then."));
    }
    InspectionReport report = new InspectionReport(shots, audit);
    List<String> lines =
        new ArrayList<>(
            Console.paragraphs(
                List.of(
                    Console.pairs(report.overview()),
                    report.signals().lines(),
                    audit.findings().isEmpty()
                        ? List.of(InspectionReport.CLEAN)
                        : Console.findings(audit.findings()),
                    Console.notes(shots.notes()))));
    if (draft != null) {
      new DataSetDraft(data.paths, data.labels, audit).write(draft);
      lines.addAll(List.of("", "Wrote " + draft + ". Edit it, then give it as DATA."));
    }
    if (out == null) {
      console.result(report.findings(), lines);
    } else {
      console.report(report.page(), out, report.findings(), lines);
    }
  }
}
