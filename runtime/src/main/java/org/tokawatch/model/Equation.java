package org.tokawatch.model;

import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.feature.Expression;

/**
 * A risk that rises with a formula of the features, which are not scaled. It is 0.5 where the
 * formula is zero, and is not a probability.
 *
 * @param formula an {@link Expression} of x0, x1 and so on
 * @param lowest a feature below this counts as this, so the formula is never used outside its range
 * @param highest a feature above this counts as this
 * @param usual stands in for a missing feature
 */
public record Equation(String formula, float[] lowest, float[] highest, float[] usual)
    implements Model {
  /** The formula's value counts as no larger than this, so that the risk never rounds to 0 or 1. */
  public static final float LARGEST = 1e5f;

  public Equation {
    if (lowest.length != usual.length || highest.length != usual.length) {
      throw new IllegalArgumentException("the ranges do not match the features");
    }
    Expression.parse(formula, variables(usual.length));
  }

  /** The names of so many features in a formula. */
  public static List<String> variables(int count) {
    return IntStream.range(0, count).mapToObj(i -> "x" + i).toList();
  }

  public Expression expression() {
    return Expression.parse(formula, variables(width()));
  }

  @Override
  public int width() {
    return usual.length;
  }

  @Override
  public Runner runner() {
    Expression expression = expression();
    float[] point = new float[width()];
    return features -> {
      for (int i = 0; i < point.length; i++) {
        point[i] =
            Math.clamp(Float.isNaN(features[i]) ? usual[i] : features[i], lowest[i], highest[i]);
      }
      return OneFeature.risk(
          (float) Math.clamp(expression.evaluate(point), -LARGEST, LARGEST), true);
    };
  }
}
