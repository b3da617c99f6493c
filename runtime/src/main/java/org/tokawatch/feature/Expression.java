package org.tokawatch.feature;

import java.util.List;

/** Arithmetic on named signals. It is missing wherever one of them is. */
public sealed interface Expression {

  /** Reads a text with numbers, the given names, {@code + - * /} , {@code log} and brackets. */
  static Expression parse(String text, List<String> names) {
    return new ExpressionParser(text, names).whole();
  }

  /** The value, given the signals in the order of the names that it was parsed with. */
  double evaluate(float[] signals);

  /** A number. */
  record Constant(double value) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      return value;
    }
  }

  /** One of the signals. */
  record Variable(int index) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      return signals[index];
    }
  }

  /** The natural logarithm, which is missing unless its argument is positive. */
  record Logarithm(Expression argument) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      return StrictMath.log(argument.evaluate(signals));
    }
  }

  /** A sum, difference, product or quotient. */
  record Operation(char operator, Expression left, Expression right) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      double a = left.evaluate(signals);
      double b = right.evaluate(signals);
      return switch (operator) {
        case '+' -> a + b;
        case '-' -> a - b;
        case '*' -> a * b;
        default -> a / b;
      };
    }
  }
}
