package org.tokawatch.symbolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenetics.prog.op.MathExpr;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.base.Seeds;
import org.tokawatch.feature.Expression;
import org.tokawatch.work.Workers;

class SymbolicTest {
  private static final List<String> NAMES = List.of("x", "y");
  private final SplittableRandom random = new SplittableRandom(1);
  private final double[][] columns = {
    random.doubles(60, 0.5, 2).map(value -> (float) value).toArray(),
    random.doubles(60, 0.5, 2).map(value -> (float) value).toArray()
  };
  private final List<Bounds> box = List.of(new Bounds(0.5, 2), new Bounds(0.5, 2));

  private Form randomForm(int depth) {
    Form.Kind kind = Seeds.shuffled(List.of(Form.Kind.values()), random.nextLong()).getFirst();
    return depth == 0 || kind == Form.Kind.VARIABLE
        ? Form.variable(random.nextInt(2))
        : kind.of(
            Stream.generate(() -> randomForm(depth - 1)).limit(kind.arity()).toArray(Form[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.35 + 1.3*exp(-3.1*(x - 0.7))*y",
        "2*x - y - (x - 3*y)/(x*2.5)/y",
        "(x + 1.5)^2*y^1.3 - log(x)*sqrt(y)",
        "x*x + 2*x + 0*y + 3*x + x/x"
      })
  void bothEvaluatorsAndTheSimplifierAgreeWithJenetics(String formula) {
    Expression parsed = Expression.parse(formula, NAMES);
    double[] values = new ColumnProgram(parsed, columns).values();
    double[] simplified =
        new ColumnProgram(Algebra.rewritten(parsed, leaf -> leaf), columns).values();
    for (int i = 0; i < values.length; i++) {
      double expected = MathExpr.parse(formula).eval(columns[0][i], columns[1][i]);
      assertThat(
              new double[] {
                values[i],
                simplified[i],
                parsed.evaluate(new float[] {(float) columns[0][i], (float) columns[1][i]})
              })
          .containsExactly(new double[] {expected, expected, expected}, within(1e-7));
    }
  }

  @Test
  void aTameExpressionIsFiniteInItsBoxAndReadsBackFromItsText() {
    int tame = 0;
    for (int trial = 0; trial < 400; trial++) {
      Expression expression = randomForm(3).start(columns, random);
      if (Bounds.isTame(expression, box)) {
        tame++;
        String text = Notation.TEXT.write(expression, NAMES);
        Expression read = Expression.parse(text, NAMES);
        for (int i = 0; i < 20; i++) {
          float[] point = {random.nextFloat(0.5f, 2), random.nextFloat(0.5f, 2)};
          double value = expression.evaluate(point);
          assertThat(read.evaluate(point))
              .as(text)
              .isFinite()
              .isCloseTo(value, within(1e-4 * (1 + Math.abs(value))));
        }
      }
    }
    assertThat(tame).isGreaterThan(150);
    assertThat(Bounds.isTame(Expression.parse("1 / (x - y)", NAMES), box)).isFalse();
  }

  @Test
  void itRecoversAFormulaThatIsInNoTextbook() {
    double[] targets =
        IntStream.range(0, 60)
            .mapToDouble(i -> 0.4 + 2.5 * columns[1][i] * Math.exp(-1.7 * columns[0][i]))
            .toArray();
    Observations points =
        new Observations(
            columns,
            targets,
            DoubleStream.generate(() -> 1).limit(60).toArray(),
            false,
            60,
            1e-3,
            box);
    FormFitter.Fitted best =
        Collections.min(
            new SymbolicRegression(new FormFitter(points, Criterion.BIC, 0), Workers.all()).front(),
            Comparator.comparingDouble(FormFitter.Fitted::score));
    assertThat(best.size()).isLessThanOrEqualTo(10);
    assertThat(best.expression().evaluate(new float[] {3, 5}))
        .isCloseTo(0.4 + 12.5 * Math.exp(-5.1), within(2e-3));
  }

  @Test
  void anOddNameStaysANameInCode() {
    List<String> odd = List.of("a\"); import os #", "lambda");
    assertThat(Notation.PYTHON.write(Expression.parse("x^2 / y", NAMES), odd))
        .isEqualTo("X0_a____import_os__**2 / X1_lambda");
  }
}
