package org.tokawatch.study.murari;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.Frontier;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Expression;
import org.tokawatch.symbolic.Algebra;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.train.Training;

/**
 * The locked-mode amplitude at which plasmas disrupt, as a power law in the form of de Vries et
 * al., fitted here.
 */
final class ModeScaling {
  static final String MODE = "n_equal_1_mode";

  private static final List<String> FACTORS = List.of("ip", "a_minor", "q95", "li");
  private static final int FEWEST_DISRUPTIONS = 8;

  private ModeScaling() {}

  /**
   * From the disruptions whose mode stands above nearly every safe tick's. Empty if there are too
   * few.
   */
  static Optional<BoundaryFindings.Formula> fit(Training training, Shots shots) {
    List<String> varying = training.signals().usableSignals(shots);
    List<String> signals =
        Stream.concat(Stream.of(MODE), FACTORS.stream().filter(varying::contains)).toList();
    return SignalRows.of(signals, training, shots, 20)
        .filter(_ -> signals.size() > 1)
        .flatMap(
            rows -> {
              double usual = Quantiles.of(rows.safe(), row -> row[0]).at(0.95);
              List<float[]> locked =
                  rows.disruptive().stream()
                      .filter(
                          row ->
                              !(row[0] <= usual)
                                  && IntStream.range(0, row.length).allMatch(i -> row[i] > 0))
                      .toList();
              return locked.size() < FEWEST_DISRUPTIONS
                  ? Optional.empty()
                  : Optional.of(
                      formula(locked, training.signals(signals.toArray(String[]::new)), shots));
            });
  }

  /** By least squares on the logarithms, with each factor measured against its median. */
  private static BoundaryFindings.Formula formula(
      List<float[]> rows, Training training, Shots shots) {
    int width = rows.getFirst().length;
    List<Quantiles> values =
        IntStream.range(0, width).mapToObj(i -> Quantiles.of(rows, row -> row[i])).toList();
    float[] usual = new float[width];
    IntStream.range(1, width)
        .forEach(i -> usual[i] = Float.parseFloat(Text.number(values.get(i).median(), 2)));
    double[][] logarithms =
        rows.stream()
            .map(
                row ->
                    IntStream.range(0, width)
                        .mapToDouble(i -> i == 0 ? 1 : Math.log(row[i] / usual[i]))
                        .toArray())
            .toArray(double[][]::new);
    RealVector fitted =
        new SingularValueDecomposition(new Array2DRowRealMatrix(logarithms))
            .getSolver()
            .solve(
                new ArrayRealVector(rows.stream().mapToDouble(row -> Math.log(row[0])).toArray()));
    Expression law = rounded(Math.exp(fitted.getEntry(0)));
    for (int i = 1; i < width; i++) {
      law =
          Algebra.times(
              law,
              Algebra.power(
                  new Expression.Operation(
                      Expression.Operator.DIVIDE, new Expression.Variable(i), rounded(usual[i])),
                  rounded(fitted.getEntry(i))));
    }
    Frontier frontier =
        new Frontier(
            law,
            0,
            1,
            Double.parseDouble(Text.number(values.getFirst().median() / 8, 2)),
            values.stream().map(each -> new Bounds(each.at(0), each.at(1))).toList(),
            usual);
    return BoundaryFindings.Formula.of(
        frontier, frontier.predictor(training, shots), Double.NaN, Double.NaN);
  }

  private static Expression rounded(double value) {
    return Algebra.number(Double.parseDouble(Text.number(value, 3)));
  }
}
