package org.tokawatch.export;

import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Expression;

/** Numbers, formulas and users' text as C. */
final class CText {
  private CText() {}

  static String of(float value) {
    return Float.isNaN(value)
        ? "NAN"
        : Float.isInfinite(value) ? value > 0 ? "INFINITY" : "-INFINITY" : value + "f";
  }

  static String of(double value) {
    return Double.isFinite(value) ? Double.toString(value) : of((float) value);
  }

  /**
   * Any character that could end a string or a comment, or start a trigraph, is written in octal.
   */
  static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    for (byte code : text.getBytes(StandardCharsets.UTF_8)) {
      safe.append(
          code < ' ' || code > '~' || "\"\\*?".indexOf(code) >= 0
              ? "\\%03o".formatted(code & 0xFF)
              : Character.toString(code));
    }
    return safe.toString();
  }

  static String quoted(String text) {
    return "\"" + escaped(text) + "\"";
  }

  /** In doubles, with the variables in an array of this name. */
  static String of(Expression expression, String array) {
    return switch (expression) {
      case Expression.Constant(double value) -> value < 0 ? "(" + of(value) + ")" : of(value);
      case Expression.Variable(int index) -> "(double)" + array + "[" + index + "]";
      case Expression.Call(Expression.Curve curve, Expression argument) ->
          (curve == Expression.Curve.LOG ? "tw_log" : Text.words(curve))
              + "("
              + of(argument, array)
              + ")";
      case Expression.Operation(Expression.Operator operator, Expression left, Expression right) ->
          operator == Expression.Operator.POWER
              ? "tw_power(" + of(left, array) + ", " + of(right, array) + ")"
              : "(" + of(left, array) + " " + operator.symbol() + " " + of(right, array) + ")";
    };
  }

  static String array(String type, String name, int length, IntFunction<String> element) {
    StringBuilder text = new StringBuilder("static const " + type + " " + name + "[] = {");
    IntStream.range(0, length)
        .forEach(i -> text.append(i % 10 == 0 ? "\n  " : " ").append(element.apply(i)).append(','));
    return text.append(length == 0 ? "0" : "").append("};\n").toString();
  }

  static String array(String name, float[] values) {
    return array("float", name, values.length, i -> of(values[i]));
  }
}
