package org.tokawatch.symbolic;

import java.util.List;
import java.util.Set;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Expression;
import org.tokawatch.feature.Expression.Operator;

/** The ways to write an expression. {@link Expression#parse} reads the first back. */
public enum Notation {
  TEXT,
  PYTHON,
  LATEX;

  private static final int ATOM = 4;
  private static final Set<String> RESERVED =
      Set.of(
          "and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not np or pass raise return try while with yield"
              .split(" ", -1));

  public String write(Expression expression, List<String> names) {
    return switch (expression) {
      case Expression.Constant(double value) -> number(value);
      case Expression.Variable(int index) -> name(names, index);
      case Expression.Call(Expression.Curve curve, Expression argument) ->
          this == LATEX && curve == Expression.Curve.SQRT
              ? "\\sqrt{" + write(argument, names) + "}"
              : (this == LATEX ? "\\" : this == PYTHON ? "np." : "")
                  + Text.words(curve)
                  + bracketed(write(argument, names));
      case Expression.Operation(Operator operator, Expression left, Expression right) ->
          write(operator, left, right, names);
    };
  }

  private String write(Operator operator, Expression left, Expression right, List<String> names) {
    int rank = rank(operator);
    String first = operand(left, operator == Operator.POWER ? ATOM : rank, names);
    String second =
        operand(
            right,
            operator == Operator.ADD || operator == Operator.MULTIPLY ? rank : rank + 1,
            names);
    return switch (operator) {
      case ADD ->
          second.startsWith("-") ? first + " - " + second.substring(1) : first + " + " + second;
      case SUBTRACT -> first + " - " + second;
      case MULTIPLY ->
          first.equals("-1") ? "-" + second : first + (this == LATEX ? " \\, " : " * ") + second;
      case DIVIDE ->
          this == LATEX
              ? "\\frac{" + write(left, names) + "}{" + write(right, names) + "}"
              : first + " / " + second;
      case POWER ->
          this == LATEX
              ? "{" + first + "}^{" + write(right, names) + "}"
              : first + (this == PYTHON ? "**" : "^") + second;
    };
  }

  private String operand(Expression expression, int leastRank, List<String> names) {
    int rank =
        switch (expression) {
          case Expression.Operation operation -> rank(operation.operator());
          case Expression.Constant(double value) when value < 0 -> rank(Operator.MULTIPLY);
          default -> ATOM;
        };
    return rank < leastRank ? bracketed(write(expression, names)) : write(expression, names);
  }

  private static int rank(Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT -> 1;
      case MULTIPLY, DIVIDE -> 2;
      case POWER -> 3;
    };
  }

  private String bracketed(String text) {
    return this == LATEX ? "\\left(" + text + "\\right)" : "(" + text + ")";
  }

  public String number(double value) {
    String text = Text.number(value, 9);
    return this == LATEX ? text.replaceFirst("e(-?\\d+)", " \\\\times 10^{$1}") : text;
  }

  /** In code, a name keeps only its letters and digits, and is numbered if that loses anything. */
  public String name(List<String> names, int index) {
    String name = names.get(index);
    String plain =
        name.matches("[a-z]\\w*") && !RESERVED.contains(name)
            ? name
            : "X" + index + "_" + name.replaceAll("\\W", "_");
    return switch (this) {
      case TEXT -> name;
      case PYTHON -> plain;
      case LATEX -> "\\mathrm{" + name.replaceAll("\\W", "_").replace("_", "\\_") + "}";
    };
  }
}
