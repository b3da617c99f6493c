package org.tokawatch.feature;

import java.util.List;

/**
 * A signal computed from the inputs at each tick, such as the Greenwald fraction.
 *
 * @param formula an {@link Expression} over the names of the inputs
 */
public record Derived(String name, String formula) {

  public static Derived logarithm(String signal) {
    String formula = "log(" + signal + ")";
    return new Derived(formula, formula);
  }

  /** The signals that the formula reads. */
  public List<String> needs() {
    return ExpressionParser.tokens(formula)
        .filter(
            token -> Character.isLetter(token.charAt(0)) && Expression.Curve.named(token).isEmpty())
        .distinct()
        .toList();
  }
}
