package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.MapSlice;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/** What a search for the boundary found, as parts of a page. */
public record BoundaryReport(BoundaryFindings found) {
  private static final int SCANS_SHOWN = 10;
  private static final int FEW = 20;

  /** The page of {@code boundary}. */
  public Report page(List<SignalRows> classicPlots, Workers workers) {
    Evaluation test = found.scorecard();
    return new Report(
        "The disruption boundary in " + Text.withoutFolders(test.shots().name()),
        Text.some(found.signals()),
        test.simulated(),
        Stream.of(
                Stream.of(
                    new Report.Section("The boundary", blocks()),
                    new Report.Section("How it was found", search())),
                EvaluationReport.sections(test, workers).stream(),
                Stream.of(new Report.Section("The classic plots", ClassicPlots.of(classicPlots))))
            .flatMap(sections -> sections)
            .toList());
  }

  /** The equation and what goes with it, or why there is none. */
  public List<String> summary() {
    return found.equation().map(this::describe).orElseGet(() -> found.problem().stream().toList());
  }

  private List<String> describe(BoundaryFindings.Formula equation) {
    Scorecard card = found.scorecard().models().getFirst().card();
    int dependent = equation.frontier().dependent();
    Function<Stream<BoundaryFindings.Range>, String> spans =
        ranges ->
            ranges
                .map(
                    range ->
                        (range.signal()
                                + " from "
                                + Text.number(range.from(), 4)
                                + " to "
                                + Text.number(range.to(), 4)
                                + " "
                                + range.unit())
                            .strip())
                .collect(Collectors.joining(", and "));
    String unit =
        dependent < 0 || equation.ranges().get(dependent).unit().isEmpty()
            ? ""
            : " " + equation.ranges().get(dependent).unit();
    return List.of(
        equation.text(),
        "The plasma is disruptive %s%s. It is the %s contour of a model that tells ticks within %s of a disruption from safe ones, and rests on %s%s."
            .formatted(
                equation.disruptive(),
                unit.isEmpty() ? "" : ", in" + unit,
                Text.percent(found.level()),
                Durations.format(found.horizon()),
                Text.count(
                    found.disruptionsBeyond(),
                    found.scorecard().simulated() ? "simulated disruption" : "disruption"),
                found.disruptionsBeyond() < FEW
                    ? ": too few to trust its shape, or that a signal plays no part"
                    : ""),
        "It holds for "
            + spans.apply(
                IntStream.range(0, found.signals().size())
                    .filter(axis -> axis != dependent)
                    .mapToObj(equation.ranges()::get))
            + ". A value beyond that counts as at the edge.",
        "As a predictor, with a threshold for the false-alarm budget, it alarms %s%s %s the boundary. On test shots it is on time for %s, with false alarms in %s."
            .formatted(
                Text.number(Math.abs(equation.alarmMargin()), 2),
                unit,
                equation.alarmMargin() < 0 ? "before" : "past",
                card.onTime(),
                card.falseAlarms()));
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>(List.of(Prose.verdict(summary())));
    found.maps().forEach(slice -> blocks.add(map(slice)));
    found
        .equation()
        .ifPresent(equation -> blocks.add(Prose.code(equation.latex(), equation.python())));
    return blocks;
  }

  private String label(int axis) {
    String signal = found.signals().get(axis);
    String unit = found.scorecard().shots().units().getOrDefault(signal, "");
    return unit.isEmpty() ? signal : signal + " (" + unit + ")";
  }

  private Chart map(MapSlice slice) {
    return new Chart(
        "Probability of disruption"
            + (Double.isNaN(slice.third())
                ? ""
                : " at " + label(2) + " = " + Text.number(slice.third(), 3)),
        "From 0 (white) to 1 (violet). The points are training ticks, thinned where they are crowded. Away from them the colour means nothing.",
        Chart.Axis.linear(label(1)).between(slice.across().low(), slice.across().high()),
        Chart.Axis.linear(label(0)).between(slice.up().low(), slice.up().high()),
        Stream.of(
                points("safe", Chart.Mark.DOTS, slice.safe()),
                points("before a disruption", Chart.Mark.DOTS, slice.disruptive()),
                points(
                    Text.percent(found.level()) + " contour", Chart.Mark.POINTS, slice.contour()),
                points("power law", Chart.Mark.DOTS, slice.powerLaw()),
                points("equation", Chart.Mark.TRAIL, slice.equation()))
            .toList(),
        slice.probabilities());
  }

  private static Chart.Series points(String name, Chart.Mark mark, List<double[]> points) {
    return Chart.Series.of(name, mark, points, point -> point[0], point -> point[1]);
  }

  List<Block> search() {
    List<Block> blocks = new ArrayList<>();
    if (!found.scan().isEmpty()) {
      blocks.add(
          new Table(
              "The best signals",
              "A small SVM on each of "
                  + found.scan().size()
                  + " sets, at the best thresholds on validation shots. A third signal is taken only if it does clearly better.",
              List.of("signals", "on time"),
              found.scan().stream()
                  .limit(SCANS_SHOWN)
                  .map(
                      each ->
                          Table.Row.of(
                              List.of(Text.some(each.signals())),
                              List.of(Table.Cell.share(each.onTime()))))
                  .toList()));
    }
    found
        .equation()
        .ifPresent(
            equation -> {
              blocks.add(
                  new Chart(
                      "Accuracy against size",
                      "The error is the distance from the contour, as a percentage of the signals' span.",
                      Chart.Axis.linear("nodes in the equation"),
                      Chart.Axis.linear("error (%)"),
                      List.of(
                          Chart.Series.of(
                              "front",
                              Chart.Mark.LINE,
                              found.front(),
                              BoundaryFindings.Alternative::size,
                              each -> 100 * each.error()),
                          mark("power law", found.powerLaw()),
                          mark("chosen", Optional.of(equation)))));
              Stream<Table.Row> front =
                  found.front().stream()
                      .map(
                          each ->
                              new Table.Row(
                                  !each.text().equals(equation.text()),
                                  Table.Row.of(
                                          each.text(),
                                          Integer.toString(each.size()),
                                          Text.percent(each.error()),
                                          Text.fixed(each.criterion(), 1))
                                      .cells()));
              Stream<Table.Row> law =
                  found.powerLaw().stream()
                      .map(
                          each ->
                              Table.Row.of(
                                  "power law: " + each.text(),
                                  Integer.toString(each.size()),
                                  Text.percent(each.error()),
                                  ""));
              blocks.add(
                  new Table(
                      "The front",
                      "The lowest %s is chosen. It keeps %s of the model's skill on the training shots.%s"
                          .formatted(
                              found.criterion(),
                              Text.percent(equation.skillKept()),
                              found.powerLaw().isPresent()
                                  ? ""
                                  : " No power law is compared: that takes positive signals, and a contour that does not fold back."),
                      List.of("equation", "nodes", "error", found.criterion().name()),
                      Stream.concat(front, law).toList()));
            });
    return blocks;
  }

  private static Chart.Series mark(String name, Optional<BoundaryFindings.Formula> formula) {
    return Chart.Series.of(
        name,
        Chart.Mark.POINTS,
        formula.stream().toList(),
        BoundaryFindings.Formula::size,
        each -> 100 * each.error());
  }
}
