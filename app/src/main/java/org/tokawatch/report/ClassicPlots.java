package org.tokawatch.report;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.boundary.SignalRows;

/** The Hugill and beta-limit plots, with their empirical limits. */
final class ClassicPlots {
  private ClassicPlots() {}

  static List<Block> of(List<SignalRows> plots) {
    if (plots.isEmpty()) {
      return List.of(
          Prose.text(
              "The Hugill plot takes n_e, r_major, bt and q95; the beta-limit plot takes ip, a_minor, bt and a beta. The data has neither set."));
    }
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
