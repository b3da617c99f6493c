package org.tokawatch.report;

import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.evolve.Genome;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.apodis.ApodisFindings;

/** The page of {@code study apodis}. */
public record ApodisReport(ApodisFindings found) implements DisruptionStudyReport {
  private static final List<String> COLUMNS =
      List.of("model", "ideal", "correct", "late", "total", "premature", "false");

  @Override
  public String paper() {
    return "APODIS optimised by a genetic algorithm (Rattá et al.)";
  }

  @Override
  public String departures() {
    return "apodis-departures.tsv";
  }

  @Override
  public Evaluation scorecard() {
    return found.scorecard();
  }

  private Scorecard card(int model) {
    return found.scorecard().models().get(model).card();
  }

  @Override
  public List<String> summary() {
    Difference lead = Difference.of(card(1), card(0), Outcome.ON_TIME);
    return List.of(
        "On %s test shots, the evolved predictor's alarm is ideal for %s of the disruptions, with %s false alarms. The fixed one's is for %s, with %s."
            .formatted(
                found.scorecard().simulated() ? "simulated" : "the",
                Text.percent(card(1).onTime().value()),
                Text.percent(card(1).falseAlarms().value()),
                Text.percent(card(0).onTime().value()),
                Text.percent(card(0).falseAlarms().value())),
        "The paper finds the evolved predictor ahead. Here, "
            + StudyReport.standing(lead)
            + "."
            + (found.evolved().playoff().won()
                ? ""
                : " It did not clearly win the playoff, so evolve would keep the fixed one."));
  }

  @Override
  public Table headline() {
    return new Table(
        "In the paper's columns",
        "Ideal is a warning of %s. Correct is ideal plus premature, and total is correct plus late."
            .formatted(found.scorecard().goal().window()),
        COLUMNS,
        found.scorecard().models().stream()
            .limit(2)
            .map(
                entry -> {
                  Scorecard card = entry.card();
                  return row(
                      entry.name(),
                      card.onTime(),
                      card.rate(Outcome.PREMATURE),
                      card.rate(Outcome.TARDY),
                      card.falseAlarms());
                })
            .toList());
  }

  private static Table.Row row(
      String name, Rate ideal, Rate premature, Rate late, Rate falseAlarms) {
    Rate correct = new Rate(ideal.count() + premature.count(), ideal.total());
    return Table.Row.of(
        List.of(name),
        Stream.of(
                ideal,
                correct,
                late,
                new Rate(correct.count() + late.count(), ideal.total()),
                premature,
                falseAlarms)
            .map(Table.Cell::of)
            .toList());
  }

  @Override
  public List<Table.Row> besideThePaper() {
    Genome winner = found.evolved().winner();
    double step = found.evolved().step();
    return List.of(
        Table.Row.of(
            "Training shots",
            "1,178 measured on JET, 144 disruptive",
            found.trainingShots() + ", " + found.trainingDisruptions() + " disruptive"),
        Table.Row.of(
            "Test shots",
            "467, 158 disruptive",
            card(0).results().size() + ", " + card(0).onTime().total() + " disruptive"),
        Table.Row.of(
            "Search",
            "28 individuals, 50 generations",
            found.evolved().population()
                + " individuals, "
                + Text.count(found.evolved().generations().size(), "generation")),
        Table.Row.of(
            "Fixed architecture",
            "3 windows of 32ms",
            EvolutionReport.architecture(
                Integer.parseInt(found.fixed().getOrDefault("models", "")),
                Integer.parseInt(found.fixed().getOrDefault("window", "")),
                step)),
        Table.Row.of(
            "Evolved architecture",
            "fewer windows, of 32ms, and 4 signals",
            EvolutionReport.architecture(winner.models(), winner.window(), step)
                + ", and "
                + Text.count(winner.signals().size(), "signal")),
        Table.Row.of(
            "Fixed: ideal and false",
            "66.5% and 1.3%",
            Text.percent(card(0).onTime().value())
                + " and "
                + Text.percent(card(0).falseAlarms().value())),
        Table.Row.of(
            "Evolved: ideal and false",
            "86.1% and 3.6%",
            Text.percent(card(1).onTime().value())
                + " and "
                + Text.percent(card(1).falseAlarms().value())));
  }

  @Override
  public List<Report.Section> details() {
    return List.of(
        new Report.Section(
            "At equal false alarms",
            new Table(
                "With the same false alarms allowed",
                "More false alarms buy more ideal ones, so each predictor is also shown at the other's count. These thresholds were chosen with hindsight, which flatters both.",
                COLUMNS,
                found.equalFalseAlarms().stream()
                    .map(
                        each ->
                            row(
                                each.model() + ", at most " + each.allowed(),
                                each.ideal(),
                                each.premature(),
                                each.late(),
                                each.falseAlarms()))
                    .toList())),
        new Report.Section("The search", new EvolutionReport(found.evolved()).blocks()),
        new Report.Section(
            "Signals by campaign",
            found.campaigns().isEmpty()
                ? Prose.text("No campaign has enough disruptions for a search of its own.")
                : campaigns()));
  }

  private Table campaigns() {
    List<Evolved> searches =
        found.campaigns().stream().map(ApodisFindings.Campaign::evolved).toList();
    Stream<Table.Row> architectures =
        Stream.of(
            Table.Row.of(
                List.of("architecture"),
                searches.stream()
                    .map(
                        each ->
                            Table.Cell.of(
                                EvolutionReport.architecture(
                                    each.winner().models(), each.winner().window(), each.step())))
                    .toList()));
    Stream<Table.Row> signals =
        found.evolved().signals().stream()
            .map(Evolved.Usage::signal)
            .map(
                signal ->
                    Table.Row.of(
                        List.of(signal),
                        searches.stream()
                            .map(
                                each ->
                                    each.signals().stream()
                                        .filter(usage -> usage.signal().equals(signal))
                                        .findFirst()
                                        .map(
                                            usage ->
                                                new Table.Cell(
                                                    usage.inWinner() ? "chosen" : "no",
                                                    Text.percent(usage.last())
                                                        + " of the last generation"))
                                        .orElse(Table.Cell.of("absent")))
                            .toList()));
    return new Table(
        "The winner of a shorter search in each",
        "A signal that does no harm is often kept by chance, so trust only what the campaigns agree on.",
        Stream.concat(
                Stream.of("signal"), found.campaigns().stream().map(ApodisFindings.Campaign::name))
            .toList(),
        Stream.concat(architectures, signals).toList());
  }
}
