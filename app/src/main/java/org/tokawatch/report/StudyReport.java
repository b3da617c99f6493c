package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.explain.Importance;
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

  Shots shots();

  /** The same models under our own rules, beside the baselines. */
  List<Report.Section> ownRules(Workers workers);

  /** The overrides are the user's options that took the place of the study's choices. */
  default Report page(List<String> overrides, Workers workers) {
    List<Report.Section> sections = new ArrayList<>();
    sections.add(
        new Report.Section(
            "Findings",
            Prose.verdict(Stream.concat(summary().stream(), overrides.stream()).toList()),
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
    ownRules(workers)
        .forEach(
            section ->
                sections.add(
                    new Report.Section(
                        "By our own rules: " + section.heading().toLowerCase(Locale.ROOT),
                        section.blocks())));
    return new Report(
        paper(),
        "Repeated on " + Text.withoutFolders(shots().name()),
        shots().simulated(),
        sections);
  }

  /** Whether the one that a paper found ahead is so here. */
  static String standing(Difference lead) {
    return lead.low() > 0
        ? "it is clearly ahead too"
        : lead.high() < 0 ? "it is clearly behind" : "the difference could be chance";
  }

  /** Precision, recall and F1. */
  static List<Table.Cell> cells(Confusion confusion) {
    return List.of(
        Table.Cell.of(confusion.precision()), Table.Cell.of(confusion.recall()), f1(confusion));
  }

  static Table.Cell f1(Confusion confusion) {
    return Table.Cell.of(Text.fixed(confusion.f1(), 2));
  }

  static Chart importance(String title, List<Importance> importance) {
    List<Importance> ranked =
        importance.stream().sorted(Comparator.comparingDouble(Importance::share)).toList();
    return new Chart(
        title,
        "The share of the loss on test rows that comes from shuffling each signal.",
        Chart.Axis.percent("importance"),
        Chart.Axis.named("", ranked.stream().map(Importance::signal).toList()),
        List.of(
            Chart.Series.of(
                "forest", Chart.Mark.BARS, ranked, Importance::share, ranked::indexOf)));
  }
}
