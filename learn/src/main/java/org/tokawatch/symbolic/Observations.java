package org.tokawatch.symbolic;

import java.util.List;
import org.tokawatch.feature.Expression;

/**
 * The points that an expression is fitted to.
 *
 * @param columns [variable][point]
 * @param weights what each point's error is multiplied by
 * @param saturates whether values far from zero need only the right sign
 * @param independent about how many independent measurements the points rest on
 * @param noise errors well below this are not worth a longer expression
 * @param box where the expression must be finite
 */
public record Observations(
    double[][] columns,
    double[] targets,
    double[] weights,
    boolean saturates,
    double independent,
    double noise,
    List<Bounds> box) {
  double[] residuals(double[] values) {
    double[] residuals = new double[targets.length];
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] =
          weights[i]
              * (saturates ? saturated(values[i]) - saturated(targets[i]) : values[i] - targets[i]);
    }
    return residuals;
  }

  private static double saturated(double value) {
    return value / Math.sqrt(1 + value * value);
  }

  /** The root mean square of the residuals. */
  double error(Expression expression) {
    double squares = 0;
    for (double residual : residuals(new ColumnProgram(expression, columns).values())) {
      squares += residual * residual;
    }
    return Math.sqrt(squares / targets.length);
  }
}
