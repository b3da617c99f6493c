package org.tokawatch.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.BadInputException;
import org.tokawatch.report.EvaluationReport;
import org.tokawatch.report.InspectionReport;
import org.tokawatch.report.Json;
import org.tokawatch.report.Report;
import org.tokawatch.report.ScoreTables;
import org.tokawatch.report.ShotBrowser;
import org.tokawatch.report.StateReport;
import org.tokawatch.report.Supplement;
import org.tokawatch.report.Table;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/** Standard output: text for people or, with {@code --json}, one object and nothing else. */
final class Console {
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean json;
  private final ProgressLine progress;
  private @Nullable List<Finding> audit;
  private String explain = "";

  Console(PrintWriter out, PrintWriter err, boolean json, ProgressLine progress) {
    this.err = err;
    this.out = out;
    this.json = json;
    this.progress = progress;
  }

  /** Prints a line at once, unless only JSON is wanted. */
  void line(String text) {
    if (!json) {
      out.println(text);
      if (out.checkError()) {
        throw new BadInputException(
            "Standard output was closed, so nobody would see an alarm. Keep it open.");
      }
    }
  }

  /** Prints a line on standard error. */
  void aside(String text) {
    err.println(printable(text));
    err.flush();
  }

  /** Has the audit's findings shown with the result, in whatever form that takes. */
  void show(List<Finding> findings) {
    audit = findings;
  }

  /** Has a report's shot browser give this command, to explain the shot that it shows. */
  void leadTo(String command) {
    explain = command;
  }

  static List<String> findings(List<Finding> findings) {
    return findings.stream().map(finding -> "Finding, " + finding).toList();
  }

  /** Prints one of the two forms of a command's result. */
  void result(Object value, List<String> lines) {
    progress.clear();
    if (json) {
      out.println(Json.indented(audit == null ? value : Json.with(value, "findings", audit)));
    } else {
      paragraphs(List.of(findings(Objects.requireNonNullElse(audit, List.of())), lines))
          .forEach(line -> out.println(printable(line)));
    }
  }

  /** Prints an evaluation, having written its report if a folder is given. */
  void evaluation(Evaluation evaluation, @Nullable Path folder, Workers workers) {
    evaluation(evaluation, List.of(), folder, workers);
  }

  /** The same, with further findings. */
  void evaluation(
      Evaluation evaluation, List<Supplement> more, @Nullable Path folder, Workers workers) {
    tell(
        evaluation,
        lines(evaluation),
        () -> EvaluationReport.of(evaluation, workers),
        more,
        folder);
  }

  private void tell(
      Object value,
      List<String> lines,
      Supplier<Report> page,
      List<Supplement> more,
      @Nullable Path folder) {
    Object whole = value;
    List<List<String>> groups = new ArrayList<>(List.of(lines));
    for (Supplement supplement : more) {
      whole = Json.with(whole, supplement.key(), supplement.value());
      groups.addAll(supplement.paragraphs());
    }
    if (folder == null) {
      result(whole, paragraphs(groups));
      return;
    }
    Report report = page.get();
    for (Supplement supplement : more.reversed()) {
      report = report.with(supplement.section());
    }
    report(report, folder, whole, paragraphs(groups));
  }

  /** Writes a report, then prints the result and where to find the report. */
  void report(Report report, Path folder, Object value, List<String> lines) {
    Report page = ShotBrowser.explainedBy(explain, report);
    (audit == null ? page : page.with(InspectionReport.section(audit))).write(folder);
    result(
        value,
        paragraphs(
            List.of(lines, List.of("Wrote " + Report.fileIn(folder) + ". Open it in a browser."))));
  }

  /** Prints a test of classifiers, having written its report if a folder is given. */
  void states(StateReport states, @Nullable Path folder) {
    states(states, List.of(), folder);
  }

  /** The same, with further findings. */
  void states(StateReport states, List<Supplement> more, @Nullable Path folder) {
    tell(states.findings(), lines(states), states::page, more, folder);
  }

  static List<String> lines(StateReport states) {
    return paragraphs(
        Stream.of(
                Stream.of(pairs(states.conditions()), states.figures().lines()),
                states.forecasts().stream().map(Table::lines),
                Stream.of(states.evaluation().verdict(), notes(states.evaluation().test().notes())))
            .flatMap(groups -> groups)
            .toList());
  }

  static List<String> lines(Evaluation evaluation) {
    ScoreTables tables = new ScoreTables(evaluation);
    return paragraphs(
        List.of(
            pairs(tables.conditions()),
            tables.brief().lines(),
            evaluation.verdict(),
            notes(evaluation.notes())));
  }

  /** A table of names and values, which needs no header. */
  static List<String> pairs(Table table) {
    return table.lines().stream().skip(1).toList();
  }

  static List<String> notes(List<String> notes) {
    return notes.stream().map(note -> "Note: " + note).toList();
  }

  /** Groups of lines, with an empty line between them. */
  static List<String> paragraphs(List<List<String>> groups) {
    return groups.stream()
        .filter(group -> !group.isEmpty())
        .flatMap(group -> Stream.concat(Stream.of(""), group.stream()))
        .skip(1)
        .toList();
  }

  /** Text as one word of a shell's command. */
  static String shellWord(String text) {
    return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Text from a file must not steer the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
