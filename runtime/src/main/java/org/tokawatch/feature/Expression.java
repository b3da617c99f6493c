package org.tokawatch.feature;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.tokawatch.base.Text;
import org.tokawatch.kernel.Lanes;

/** Arithmetic on named signals. It is missing wherever one of them is. */
public sealed interface Expression {
  /**
   * Reads a text with numbers, the given names, brackets, each {@link Operator} and each {@link
   * Curve}.
   */
  static Expression parse(String text, List<String> names) {
    return new ExpressionParser(text, names).whole();
  }

  /** The value, given the signals in the order of the names that it was parsed with. */
  double evaluate(float[] signals);

  /** A function of two numbers. */
  enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    POWER("^");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    /** Any power but the square is missing unless its base is positive. */
    public double apply(double a, double b) {
      return switch (this) {
        case ADD -> a + b;
        case SUBTRACT -> a - b;
        case MULTIPLY -> a * b;
        case DIVIDE -> a / b;
        case POWER -> b == 2 ? a * a : a > 0 ? Lanes.exp(b * Lanes.log(a)) : Double.NaN;
      };
    }
  }

  /** A function of one number, written in lower case. */
  enum Curve {
    LOG,
    EXP,
    SQRT;

    public double apply(double a) {
      return switch (this) {
        case LOG -> Lanes.log(a);
        case EXP -> Lanes.exp(a);
        case SQRT -> Math.sqrt(a);
      };
    }

    static Optional<Curve> named(String name) {
      return Arrays.stream(values()).filter(curve -> Text.words(curve).equals(name)).findFirst();
    }
  }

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

  /** A curve at its argument. */
  record Call(Curve curve, Expression argument) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      return curve.apply(argument.evaluate(signals));
    }
  }

  /** A sum, difference, product, quotient or power. */
  record Operation(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public double evaluate(float[] signals) {
      return operator.apply(left.evaluate(signals), right.evaluate(signals));
    }
  }
}
