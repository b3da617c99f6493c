package org.tokawatch.symbolic;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.feature.Expression;

/**
 * The shape of an expression, without its constants. Genetic programming breeds forms, and least
 * squares finds the constants of each.
 *
 * @param variable which one, for a {@link Kind#VARIABLE}
 */
public record Form(Kind kind, int variable, List<Form> parts) {
  /** With parts a and b, and a constant c. */
  public enum Kind {
    VARIABLE(0),
    /** a + c b */
    SUM(2),
    PRODUCT(2),
    QUOTIENT(2),
    /** a + c */
    SHIFT(1),
    /** (a + c)² */
    SQUARE(1),
    /** a to the power c */
    POWER(1),
    /** exp(c a) */
    EXPONENTIAL(1),
    LOGARITHM(1),
    /** 1 / (a + c) */
    INVERSE(1);

    private final int arity;

    Kind(int arity) {
      this.arity = arity;
    }

    int arity() {
      return arity;
    }

    public Form of(Form... parts) {
      return new Form(this, 0, List.of(parts));
    }
  }

  public static Form variable(int index) {
    return new Form(Kind.VARIABLE, index, List.of());
  }

  /** One form of each variable, all joined by a sum or a product. */
  public static Form ofEach(int variables, UnaryOperator<Form> term, Kind joint) {
    return IntStream.range(0, variables)
        .mapToObj(Form::variable)
        .map(term)
        .reduce(joint::of)
        .orElseThrow();
  }

  int size() {
    return 1 + parts.stream().mapToInt(Form::size).sum();
  }

  /** An expression with random constants that suit the scale of its parts at the points. */
  Expression start(double[][] columns, RandomGenerator random) {
    if (kind == Kind.VARIABLE) {
      return new Expression.Variable(variable);
    }
    Expression a = parts.getFirst().start(columns, random);
    Expression b = kind.arity == 2 ? parts.getLast().start(columns, random) : a;
    Bounds range = Bounds.around(new ColumnProgram(a, columns).values());
    double width = range.high() - range.low();
    double draw = (random.nextBoolean() ? 1 : -1) * random.nextDouble(0.3, 2);
    Expression clearOfZero =
        Algebra.plus(
            a, Algebra.number(draw > 0 ? draw * width - range.low() : draw * width - range.high()));
    return switch (kind) {
      case VARIABLE -> a;
      case SUM -> {
        Bounds other = Bounds.around(new ColumnProgram(b, columns).values());
        yield Algebra.plus(
            a, Algebra.times(Algebra.number(draw * width / (other.high() - other.low())), b));
      }
      case PRODUCT -> Algebra.times(a, b);
      case QUOTIENT -> Algebra.over(a, b);
      case SHIFT -> clearOfZero;
      case SQUARE ->
          Algebra.power(
              Algebra.plus(a, Algebra.number(-range.low() - width * random.nextDouble(0.2, 0.8))),
              Algebra.number(2));
      case POWER -> Algebra.power(a, Algebra.number(draw));
      case EXPONENTIAL ->
          Algebra.call(Expression.Curve.EXP, Algebra.times(Algebra.number(draw / width), a));
      case LOGARITHM -> Algebra.call(Expression.Curve.LOG, a);
      case INVERSE -> Algebra.over(Algebra.number(1), clearOfZero);
    };
  }
}
