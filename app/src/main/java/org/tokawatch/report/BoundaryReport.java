package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.MapSlice;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/** What a search for the boundary found, as parts of a page. */
public record BoundaryReport(BoundaryFindings found) {
  private static final int SCANS_SHOWN = 10;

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
                Stream.of(new Report.Section("The classic plots", classic(classicPlots))))
            .flatMap(sections -> sections)
            .toList());
  }

  /** The equation and what goes with it, or why there is none. */
  public List<String> summary() {
    return found
        .equation()
        .map(
            equation ->
                List.of(
                    equation.text(),
                    "That is where the probability of a disruption within %s is %s, in %s training shots. The plasma is disruptive %s."
                        .formatted(
                            Durations.format(found.horizon()),
                            Text.percent(found.level()),
                            found.scorecard().simulated() ? "simulated" : "the",
                            equation.disruptive()),
                    "It was fitted for "
                        + equation.ranges().stream()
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
                            .collect(Collectors.joining(", and "))
                        + ". Beyond those it keeps its value at the edge.",
                    "Its predictor has a threshold for the false-alarm budget, and so alarms at a margin of %s %s the boundary."
                        .formatted(
                            Text.number(Math.abs(equation.alarmMargin()), 2),
                            equation.alarmMargin() < 0 ? "before" : "past")))
        .orElseGet(() -> found.problem().stream().toList());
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
        "From 0 (white) to 1 (orange). The points are training ticks, thinned where they are crowded. Away from them the colour means nothing.",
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
                          mark("chosen", Optional.of(equation)),
                          mark("power law", found.powerLaw()))));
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

  static List<Block> classic(List<SignalRows> plots) {
    return plots.stream()
        .<Block>map(
            rows ->
                rows.signals().equals(SignalRows.HUGILL)
                    ? classic(
                        rows,
                        "Hugill plot",
                        "n R / B (1e19 / m² T)",
                        "1 / q95",
                        "Hugill–Murakami limit",
                        murakami -> murakami / 30)
                    : classic(
                        rows,
                        "Beta-limit plot",
                        "Ip / a B (MA / m T)",
                        "toroidal beta (%)",
                        "Troyon limit",
                        current -> 2.8 * current))
        .toList();
  }

  private static Chart classic(
      SignalRows rows,
      String title,
      String across,
      String up,
      String limit,
      DoubleUnaryOperator line) {
    List<float[]> all = Stream.concat(rows.safe().stream(), rows.disruptive().stream()).toList();
    double widest = 1.1 * Quantiles.of(all, row -> row[0]).at(0.99);
    return new Chart(
        title,
        "Ticks of safe shots, and each disruption at the shortest warning.",
        Chart.Axis.linear(across).between(0, widest),
        Chart.Axis.linear(up).between(0, 1.2 * Quantiles.of(all, row -> row[1]).at(0.99)),
        List.of(
            Chart.Series.of("safe", Chart.Mark.DOTS, rows.safe(), row -> row[0], row -> row[1]),
            Chart.Series.of(
                "disruptive", Chart.Mark.POINTS, rows.disruptive(), row -> row[0], row -> row[1]),
            Chart.Series.of(
                limit,
                Chart.Mark.DASHED,
                IntStream.rangeClosed(0, 30).mapToDouble(i -> widest * i / 30).toArray(),
                line)));
  }
}
