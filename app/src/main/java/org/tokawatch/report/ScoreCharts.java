package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;

/** An evaluation's figures as curves. */
record ScoreCharts(Evaluation evaluation) {
  List<Chart> all() {
    Scorecard card = evaluation.entries().getFirst().card();
    if (card.onTime().total() == 0) {
      return List.of();
    }
    return evaluation.entries().stream().allMatch(entry -> Double.isNaN(entry.auc()))
        ? List.of(detection())
        : List.of(roc(), detection());
  }

  private Chart roc() {
    double[] rates = IntStream.rangeClosed(0, 200).mapToDouble(i -> i / 200.0).toArray();
    List<Chart.Series> series = new ArrayList<>();
    for (Entry entry : evaluation.entries()) {
      Scorecard card = entry.card();
      double detected = card.onTime().value() + card.rate(Outcome.PREMATURE).value();
      series.add(
          new Chart.Series(ScoreTables.name(entry), mark(entry), rates, entry.detectedAt(rates)));
      series.add(
          new Chart.Series(
              ScoreTables.name(entry),
              Chart.Mark.POINTS,
              new double[] {card.falseAlarms().value()},
              new double[] {detected}));
    }
    return new Chart(
        "ROC by shot",
        "Disruptions with at least the shortest warning, premature ones included. A dot marks each threshold in use, and the budget is shaded.",
        Chart.Axis.percent("false alarms").shading(0, evaluation.goal().falseAlarms()),
        Chart.Axis.percent("disruptions detected"),
        series);
  }

  private Chart detection() {
    WarningWindow window = evaluation.goal().window();
    double longest =
        Math.max(
            2 * (Double.isFinite(window.max()) ? window.max() : window.min()),
            evaluation.entries().stream()
                .mapToDouble(entry -> entry.card().warnings().at(1))
                .filter(Double::isFinite)
                .max()
                .orElse(1e-3));
    double from =
        Math.floor(Math.log10(1e3 * (window.min() > 0 ? window.min() / 2 : longest / 1000)));
    double to = Math.ceil(Math.log10(1e3 * longest));
    double[] milliseconds =
        IntStream.rangeClosed(0, 300)
            .mapToDouble(i -> Math.pow(10, from + (to - from) * i / 300))
            .toArray();
    List<Chart.Series> series =
        evaluation.entries().stream()
            .map(
                entry -> {
                  Scorecard card = entry.card();
                  return Chart.Series.of(
                      ScoreTables.name(entry),
                      mark(entry),
                      milliseconds,
                      warning -> card.warnedBy(warning / 1e3).value());
                })
            .toList();
    return new Chart(
        "Cumulative detection",
        "Disruptions whose first alarm came at least this long before them. The warning window is shaded.",
        Chart.Axis.log("warning time (ms)")
            .shading(
                Math.max(milliseconds[0], 1e3 * window.min()),
                Math.min(milliseconds[300], 1e3 * window.max())),
        Chart.Axis.percent("disruptions detected"),
        series);
  }

  private static Chart.Mark mark(Entry entry) {
    return entry.baseline() ? Chart.Mark.DASHED : Chart.Mark.LINE;
  }
}
