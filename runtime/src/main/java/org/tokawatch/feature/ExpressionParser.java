package org.tokawatch.feature;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;

/** Recursive descent over the tokens of one {@link Expression}. */
final class ExpressionParser {
  private static final Pattern TOKEN =
      Pattern.compile("[0-9]+\\.?[0-9]*(?:[eE][-+]?[0-9]+)?|\\w+|\\S");

  private static final int LONGEST = 2000;

  private final String text;
  private final List<String> names;
  private final Deque<String> tokens = new ArrayDeque<>();

  ExpressionParser(String text, List<String> names) {
    if (text.length() > LONGEST) {
      throw new BadInputException("A formula may have at most " + LONGEST + " characters.");
    }
    this.text = text;
    this.names = names;
    tokens(text).forEach(tokens::add);
  }

  static Stream<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(result -> result.group());
  }

  Expression whole() {
    Expression sum = sum();
    if (!tokens.isEmpty()) {
      throw unexpected(tokens.getFirst());
    }
    return sum;
  }

  private Expression sum() {
    return chain(Expression.Operator.ADD, Expression.Operator.SUBTRACT, this::product);
  }

  private Expression product() {
    return chain(Expression.Operator.MULTIPLY, Expression.Operator.DIVIDE, this::signed);
  }

  private Expression chain(
      Expression.Operator operator, Expression.Operator inverse, Supplier<Expression> operand) {
    Expression result = operand.get();
    while (operator.symbol().equals(tokens.peek()) || inverse.symbol().equals(tokens.peek())) {
      result =
          new Expression.Operation(
              next().equals(operator.symbol()) ? operator : inverse, result, operand.get());
    }
    return result;
  }

  /** A power binds more tightly than a sign before it, as in Python. */
  private Expression signed() {
    if (took("-")) {
      Expression operand = signed();
      return operand instanceof Expression.Constant(double value)
          ? new Expression.Constant(-value)
          : new Expression.Operation(
              Expression.Operator.MULTIPLY, new Expression.Constant(-1), operand);
    }
    Expression base = factor();
    return took("^") ? new Expression.Operation(Expression.Operator.POWER, base, signed()) : base;
  }

  private boolean took(String token) {
    return token.equals(tokens.peek()) && next().equals(token);
  }

  private Expression factor() {
    String token = next();
    Optional<Expression.Curve> curve = Expression.Curve.named(token);
    if (curve.isPresent()) {
      return new Expression.Call(curve.get(), factor());
    }
    if (token.equals("(")) {
      Expression inner = sum();
      String closing = next();
      if (!closing.equals(")")) {
        throw unexpected(closing);
      }
      return inner;
    }
    if (token.charAt(0) >= '0' && token.charAt(0) <= '9') {
      return new Expression.Constant(Double.parseDouble(token));
    }
    if (!names.contains(token)) {
      throw unexpected(token);
    }
    return new Expression.Variable(names.indexOf(token));
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw new BadInputException("The formula '" + text + "' ends too soon.");
    }
    return tokens.removeFirst();
  }

  private BadInputException unexpected(String token) {
    return new BadInputException("The formula '" + text + "' has an unexpected '" + token + "'.");
  }
}
