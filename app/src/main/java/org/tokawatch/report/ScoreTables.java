package org.tokawatch.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;

/** An evaluation's figures as tables. */
public record ScoreTables(Evaluation evaluation) {
  private static final List<Outcome> ALWAYS =
      List.of(
          Outcome.ON_TIME, Outcome.PREMATURE, Outcome.TARDY, Outcome.MISSED, Outcome.FALSE_ALARM);

  /** A column of a table that has a row for each entry. */
  private record Column(String header, Function<Entry, Table.Cell> cell) {}

  /** Every outcome, with its interval. */
  Table outcomes() {
    return table(
        "Outcomes",
        "The first alarm decides, at a threshold that was fixed before testing unless a note says otherwise. Each rate has its counts and 95% interval.",
        evaluation.entries(),
        outcomesSeen().map(ScoreTables::rate).toList());
  }

  /** Narrow enough for a terminal. */
  public Table brief() {
    Stream<Column> counts =
        outcomesSeen()
            .filter(outcome -> outcome != Outcome.ON_TIME && outcome != Outcome.FALSE_ALARM)
            .map(
                outcome ->
                    new Column(
                        outcome.toString(),
                        entry -> Table.Cell.of(Integer.toString(entry.card().count(outcome)))));
    return table(
        "Outcomes",
        "",
        evaluation.entries(),
        Stream.of(
                Stream.of(rate(Outcome.ON_TIME), rate(Outcome.FALSE_ALARM)),
                counts,
                Stream.of(auc()))
            .flatMap(columns -> columns)
            .toList());
  }

  private Stream<Outcome> outcomesSeen() {
    return Stream.concat(
        ALWAYS.stream(),
        Stream.of(Outcome.UNJUDGED, Outcome.MITIGATED)
            .filter(
                outcome ->
                    evaluation.entries().stream()
                        .anyMatch(entry -> entry.card().count(outcome) > 0)));
  }

  private static Column rate(Outcome outcome) {
    return new Column(outcome.toString(), entry -> Table.Cell.of(entry.card().rate(outcome)));
  }

  private static Column auc() {
    return new Column("AUC", entry -> Table.Cell.of(Text.fixed(entry.auc(), 3)));
  }

  Table ranking() {
    double budget = evaluation.goal().falseAlarms();
    return table(
        "Scores at any threshold",
        "The best on-time rate takes its threshold from the test shots. It compares scores, and is more than a predictor will achieve.",
        evaluation.entries(),
        List.of(
            auc(),
            new Column(
                "best on time within " + Text.percent(budget) + " false alarms",
                entry -> Table.Cell.share(entry.bestOnTime(budget))),
            new Column("median warning", entry -> Table.Cell.times(entry.card().warnings()))));
  }

  /** Each model less each entry after it. */
  Table differences() {
    List<Entry> entries = evaluation.entries();
    List<Table.Row> rows = new ArrayList<>();
    for (int model = 0; model < evaluation.models().size(); model++) {
      Entry first = entries.get(model);
      for (Entry second : entries.subList(model + 1, entries.size())) {
        rows.add(
            new Table.Row(
                false,
                List.of(
                    Table.Cell.of(first.name() + " less " + name(second)),
                    Table.Cell.of(Difference.of(first.card(), second.card(), Outcome.ON_TIME)),
                    Table.Cell.of(
                        Difference.of(first.card(), second.card(), Outcome.FALSE_ALARM)))));
      }
    }
    return new Table(
        "Differences",
        "In percentage points, paired by shot, with 95% intervals. An interval that includes 0 could be chance.",
        List.of("pair", "on time", "false alarm"),
        rows);
  }

  /** By phase, current and cause, where the shots have them. */
  List<Table> breakdowns() {
    return Stream.of(
            breakdown("By phase of the shot", "phase", Scorecard::byPhase, ALWAYS.subList(0, 4)),
            breakdown("By peak current", "current", Scorecard::byCurrent, ALWAYS),
            breakdown("By cause", "cause", Scorecard::byCause, ALWAYS.subList(0, 4)))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private Table breakdown(
      String title,
      String kind,
      Function<Scorecard, Map<String, Scorecard>> groups,
      List<Outcome> outcomes) {
    Map<String, List<Table.Row>> rows = new LinkedHashMap<>();
    for (Entry model : evaluation.models()) {
      groups
          .apply(model.card())
          .forEach(
              (group, card) ->
                  rows.computeIfAbsent(group, _ -> new ArrayList<>())
                      .add(
                          Table.Row.of(
                              List.of(group, model.name()),
                              outcomes.stream().map(card::rate).map(Table.Cell::of).toList())));
    }
    return new Table(
        title,
        "",
        Stream.concat(Stream.of(kind, "model"), outcomes.stream().map(Outcome::toString)).toList(),
        rows.values().stream().flatMap(List::stream).toList());
  }

  /** What was tested, and by which rules. */
  public Table conditions() {
    Provenance.Goal goal = evaluation.goal();
    Scorecard card = evaluation.entries().getFirst().card();
    return new Table(
        "The test",
        "",
        List.of("item", "value"),
        List.of(
            Table.Row.of(
                "Test shots",
                "%d%s, %d of them disruptive: %s"
                    .formatted(
                        card.results().size(),
                        evaluation.simulated() ? " simulated" : "",
                        card.onTime().total(),
                        evaluation.tested())),
            Table.Row.of("Labels", evaluation.labels()),
            Table.Row.of("Warning window", window(goal)),
            Table.Row.of(
                "False-alarm budget", Text.percent(goal.falseAlarms()) + " of safe shots")));
  }

  public static String window(Provenance.Goal goal) {
    return goal.window()
        + (goal.windowDerived()
            ? ", derived from the length of the shots (set it with --warning)"
            : "");
  }

  private static Table table(
      String title, String caption, List<Entry> entries, List<Column> columns) {
    return new Table(
        title,
        caption,
        Stream.concat(Stream.of("model"), columns.stream().map(Column::header)).toList(),
        entries.stream()
            .map(
                entry ->
                    new Table.Row(
                        entry.baseline(),
                        Stream.concat(
                                Stream.of(Table.Cell.of(name(entry))),
                                columns.stream().map(column -> column.cell.apply(entry)))
                            .toList()))
            .toList());
  }

  static String name(Entry entry) {
    return entry.name() + (entry.baseline() ? " baseline" : "");
  }
}
