package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/**
 * A study's page: what it found beside the paper's figures, where it departs from the paper, and
 * our own scorecard.
 */
public interface StudyReport {
  String paper();

  /** The finding, in a few sentences. */
  List<String> summary();

  /** The main figures. */
  Table headline();

  /** Rows of an item, the paper's figure and ours. */
  List<Table.Row> besideThePaper();

  List<Report.Section> details();

  /**
   * The resource that lists the departures: a line for each, with a tab between the topic and the
   * text.
   */
  String departures();

  Evaluation scorecard();

  default Report page(Workers workers) {
    Evaluation scorecard = scorecard();
    List<Report.Section> sections = new ArrayList<>();
    sections.add(
        new Report.Section(
            "Findings",
            Prose.verdict(summary()),
            headline(),
            new Table(
                "Beside the paper",
                "The data differ: the paper's shots are not these, so the figures are not expected to agree.",
                List.of("item", "the paper", "here"),
                besideThePaper())));
    sections.addAll(details());
    sections.add(
        new Report.Section(
            "Where this departs from the paper",
            new Table(
                "Departures",
                "",
                List.of("topic", "what is done here, and why"),
                Report.resource(departures())
                    .lines()
                    .map(line -> Table.Row.of(line.split("\t", 2)))
                    .toList())));
    EvaluationReport.sections(scorecard, workers)
        .forEach(
            section ->
                sections.add(
                    new Report.Section(
                        "By our own rules: " + section.heading().toLowerCase(Locale.ROOT),
                        section.blocks())));
    return new Report(
        paper(),
        "Repeated on " + Text.withoutFolders(scorecard.shots().name()),
        scorecard.simulated(),
        sections);
  }

  /** Precision, recall and F1. */
  static List<Table.Cell> cells(Confusion confusion) {
    return List.of(
        Table.Cell.of(confusion.precision()), Table.Cell.of(confusion.recall()), f1(confusion));
  }

  static Table.Cell f1(Confusion confusion) {
    return Table.Cell.of(Text.fixed(confusion.f1(), 2));
  }
}
