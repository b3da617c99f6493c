package org.tokawatch.symbolic;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.tokawatch.feature.Expression;

/**
 * Interval arithmetic: the values that an expression can take while each variable is within its
 * bounds.
 */
public record Bounds(double low, double high) {
  private static final Bounds UNDEFINED = new Bounds(Double.NaN, Double.NaN);

  /** Whether the expression surely has a moderate value everywhere in the box, with no pole. */
  static boolean isTame(Expression expression, List<Bounds> box) {
    return of(expression, box).isModerate();
  }

  private boolean isModerate() {
    return low > -1e30 && high < 1e30;
  }

  private static Bounds of(Expression expression, List<Bounds> box) {
    Bounds bounds =
        switch (expression) {
          case Expression.Constant(double value) -> new Bounds(value, value);
          case Expression.Variable(int index) -> box.get(index);
          case Expression.Call(Expression.Curve curve, Expression argument) -> {
            Bounds inner = of(argument, box);
            yield new Bounds(curve.apply(inner.low), curve.apply(inner.high));
          }
          case Expression.Operation(
                  Expression.Operator operator,
                  Expression left,
                  Expression right) ->
              of(operator, of(left, box), of(right, box));
        };
    return bounds.isModerate() ? bounds : UNDEFINED;
  }

  private static Bounds of(Expression.Operator operator, Bounds a, Bounds b) {
    if (operator == Expression.Operator.DIVIDE && b.holdsZero()) {
      return UNDEFINED;
    }
    double[] corners = {
      operator.apply(a.low, b.low),
      operator.apply(a.low, b.high),
      operator.apply(a.high, b.low),
      operator.apply(a.high, b.high)
    };
    double low = Math.min(Math.min(corners[0], corners[1]), Math.min(corners[2], corners[3]));
    double high = Math.max(Math.max(corners[0], corners[1]), Math.max(corners[2], corners[3]));
    return new Bounds(
        operator == Expression.Operator.POWER && a.holdsZero() ? Math.min(0, low) : low, high);
  }

  private boolean holdsZero() {
    return low <= 0 && high >= 0;
  }

  /** The narrowest that hold all the values. */
  public static Bounds around(double[] values) {
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    return new Bounds(range.getMin(), range.getMax());
  }
}
