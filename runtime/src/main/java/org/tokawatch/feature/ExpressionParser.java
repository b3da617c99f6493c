package org.tokawatch.feature;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;

/** Recursive descent over the tokens of one {@link Expression}. */
final class ExpressionParser {
  private static final Pattern TOKEN =
      Pattern.compile("[0-9]+\\.?[0-9]*(?:[eE][-+]?[0-9]+)?|\\w+|\\S");
  static final String LOG = "log";
  private static final int LONGEST = 1000;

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
    return chain("+", "-", this::product);
  }

  private Expression product() {
    return chain("*", "/", this::factor);
  }

  private Expression chain(String operator, String inverse, Supplier<Expression> operand) {
    Expression result = operand.get();
    while (operator.equals(tokens.peek()) || inverse.equals(tokens.peek())) {
      result = new Expression.Operation(next().charAt(0), result, operand.get());
    }
    return result;
  }

  private Expression factor() {
    String token = next();
    if (token.equals(LOG)) {
      return new Expression.Logarithm(factor());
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
