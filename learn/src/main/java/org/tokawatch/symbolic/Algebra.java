package org.tokawatch.symbolic;

import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.tokawatch.feature.Expression;
import org.tokawatch.feature.Expression.Call;
import org.tokawatch.feature.Expression.Constant;
import org.tokawatch.feature.Expression.Curve;
import org.tokawatch.feature.Expression.Operation;
import org.tokawatch.feature.Expression.Operator;
import org.tokawatch.feature.Expression.Variable;

/**
 * Builds expressions in their simplest form, and rewrites them. A product's constant comes first,
 * and a sum's last.
 */
public final class Algebra {
  private Algebra() {}

  public static Expression number(double value) {
    return new Constant(value);
  }

  static Expression plus(Expression a, Expression b) {
    if (a instanceof Constant(double x)) {
      return b instanceof Constant(double y) ? number(x + y) : plus(b, a);
    }
    if (b instanceof Constant(double y) && y == 0) {
      return a;
    }
    if (a instanceof Operation(Operator inner, Expression rest, Constant offset)
        && inner == Operator.ADD) {
      return b instanceof Constant ? plus(rest, plus(offset, b)) : plus(plus(rest, b), offset);
    }
    if (b instanceof Operation(Operator inner, Expression rest, Constant offset)
        && inner == Operator.ADD) {
      return plus(plus(a, rest), offset);
    }
    return unscaled(a).equals(unscaled(b))
        ? times(number(factor(a) + factor(b)), unscaled(a))
        : new Operation(Operator.ADD, a, b);
  }

  public static Expression times(Expression a, Expression b) {
    if (!(a instanceof Constant(double x))) {
      if (b instanceof Constant) {
        return times(b, a);
      }
      Expression left = unscaled(a);
      Expression right = unscaled(b);
      return times(
          number(factor(a) * factor(b)),
          left.equals(right)
              ? power(left, number(2))
              : new Operation(Operator.MULTIPLY, left, right));
    }
    if (b instanceof Constant(double y)) {
      return number(x * y);
    }
    if (x == 0 || x == 1) {
      return x == 0 ? a : b;
    }
    if (b instanceof Operation(Operator inner, Expression left, Expression right)) {
      if (inner == Operator.ADD) {
        return plus(times(a, left), times(a, right));
      }
      if (left instanceof Constant && (inner == Operator.MULTIPLY || inner == Operator.DIVIDE)) {
        return operation(inner, times(a, left), right);
      }
    }
    return new Operation(Operator.MULTIPLY, a, b);
  }

  static Expression over(Expression a, Expression b) {
    if (b instanceof Constant(double y)) {
      return times(number(1 / y), a);
    }
    if (a.equals(b) || a.equals(number(0))) {
      return number(a.equals(b) ? 1 : 0);
    }
    return times(
        number(factor(a) / factor(b)), new Operation(Operator.DIVIDE, unscaled(a), unscaled(b)));
  }

  public static Expression power(Expression base, Expression exponent) {
    if (exponent instanceof Constant(double y)) {
      if (y == 0 || y == 1) {
        return y == 0 ? number(1) : base;
      }
      if (y == -1) {
        return over(number(1), base);
      }
      if (base instanceof Constant(double x)) {
        return number(Operator.POWER.apply(x, y));
      }
    }
    return new Operation(Operator.POWER, base, exponent);
  }

  static Expression call(Curve curve, Expression argument) {
    if (argument instanceof Call(Curve inner, Expression within)
        && curve == Curve.LOG
        && inner == Curve.EXP) {
      return within;
    }
    return argument instanceof Constant(double x)
        ? number(curve.apply(x))
        : new Call(curve, argument);
  }

  private static Expression operation(Operator operator, Expression a, Expression b) {
    return switch (operator) {
      case ADD -> plus(a, b);
      case SUBTRACT -> plus(a, times(number(-1), b));
      case MULTIPLY -> times(a, b);
      case DIVIDE ->
          a instanceof Constant
                  && factor(b) == 1
                  && !(b instanceof Constant)
                  && !a.equals(number(0))
              ? new Operation(operator, a, b)
              : over(a, b);
      case POWER -> power(a, b);
    };
  }

  private static double factor(Expression term) {
    return term instanceof Operation(Operator operator, Constant(double value), Expression _)
            && operator == Operator.MULTIPLY
        ? value
        : 1;
  }

  private static Expression unscaled(Expression term) {
    return term instanceof Operation(Operator operator, Constant _, Expression rest)
            && operator == Operator.MULTIPLY
        ? rest
        : term;
  }

  /**
   * Simplifies it, after putting something else for each constant and variable, from left to right.
   */
  public static Expression rewritten(Expression expression, UnaryOperator<Expression> leaf) {
    return switch (expression) {
      case Constant _, Variable _ -> leaf.apply(expression);
      case Call(Curve curve, Expression argument) -> call(curve, rewritten(argument, leaf));
      case Operation(Operator operator, Expression left, Expression right) ->
          operation(operator, rewritten(left, leaf), rewritten(right, leaf));
    };
  }

  /** The count of its nodes. */
  public static int size(Expression expression) {
    return (int) nodes(expression).count();
  }

  /** Every node, from left to right. */
  private static Stream<Expression> nodes(Expression expression) {
    Stream.Builder<Expression> nodes = Stream.builder();
    visit(expression, nodes);
    return nodes.build();
  }

  private static void visit(Expression node, Consumer<Expression> visitor) {
    visitor.accept(node);
    if (node instanceof Call call) {
      visit(call.argument(), visitor);
    } else if (node instanceof Operation operation) {
      visit(operation.left(), visitor);
      visit(operation.right(), visitor);
    }
  }

  /** A small whole number, such as the 2 of a square, is part of the form, and is not fitted. */
  static boolean isFree(Constant constant) {
    return constant.value() != Math.rint(constant.value()) || Math.abs(constant.value()) > 4;
  }

  static double[] freeConstants(Expression expression) {
    return nodes(expression)
        .filter(node -> node instanceof Constant constant && isFree(constant))
        .mapToDouble(node -> ((Constant) node).value())
        .toArray();
  }

  static Expression withConstants(Expression expression, double[] values) {
    PrimitiveIterator.OfDouble next = Arrays.stream(values).iterator();
    return rewritten(
        expression,
        leaf ->
            leaf instanceof Constant constant && isFree(constant)
                ? number(next.nextDouble())
                : leaf);
  }
}
