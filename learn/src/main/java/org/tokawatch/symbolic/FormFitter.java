package org.tokawatch.symbolic;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Expression;

/** Finds the constants of forms by Levenberg and Marquardt's least squares. */
public record FormFitter(Observations points, Criterion criterion, long seed) {
  private static final int STARTS = 3;
  private static final int QUICK_ITERATIONS = 12;
  private static final int FULL_ITERATIONS = 200;

  /**
   * An expression with its constants.
   *
   * @param score by the criterion; infinite for one that has a pole
   */
  public record Fitted(Expression expression, int size, double error, double score) {}

  /**
   * The best of some random starts at b f + a, where f has the form. Without an offset, a is zero.
   */
  public Fitted fit(Form form, boolean offset) {
    SplittableRandom random = Seeds.random(seed, form.toString().hashCode());
    return Stream.generate(
            () ->
                judged(
                    refined(
                        scaled(form.start(points.columns(), random), offset), QUICK_ITERATIONS)))
        .limit(STARTS)
        .min(Comparator.comparingDouble(Fitted::score))
        .orElseThrow();
  }

  /**
   * Refines it fully, makes whole numbers of those constants that lose too little by it, and rounds
   * the rest.
   */
  public Fitted polished(Fitted rough) {
    Fitted best = better(rough, judged(refined(rough.expression, FULL_ITERATIONS)));
    for (int i = Algebra.freeConstants(best.expression).length - 1; i >= 0; i--) {
      double[] constants = Algebra.freeConstants(best.expression);
      if (i < constants.length) {
        constants[i] = Math.abs(constants[i]) < 4.5 ? Math.rint(constants[i]) : 0;
        best =
            better(
                best,
                judged(
                    refined(Algebra.withConstants(best.expression, constants), FULL_ITERATIONS)));
      }
    }
    for (int digits = 3; digits < 10; digits++) {
      int kept = digits;
      Fitted rounded =
          judged(
              Algebra.withConstants(
                  best.expression,
                  Arrays.stream(Algebra.freeConstants(best.expression))
                      .map(value -> Double.parseDouble(Text.number(value, kept)))
                      .toArray()));
      if (rounded.score <= best.score + 0.5) {
        return rounded;
      }
    }
    return best;
  }

  private static Fitted better(Fitted a, Fitted b) {
    return b.score < a.score ? b : a;
  }

  private Fitted judged(Expression expression) {
    int size = Algebra.size(expression);
    double error = points.error(expression);
    boolean sound = Double.isFinite(error) && Bounds.isTame(expression, points.box());
    return new Fitted(
        expression,
        size,
        error,
        sound ? criterion.of(error, size, points) : Double.POSITIVE_INFINITY);
  }

  /** With the factor and the offset of a straight-line fit to the targets. */
  private Expression scaled(Expression shape, boolean offset) {
    double[] values = new ColumnProgram(shape, points.columns()).values();
    double meanX = offset ? Arrays.stream(values).average().orElseThrow() : 0;
    double meanY = offset ? Arrays.stream(points.targets()).average().orElseThrow() : 0;
    double products = 0;
    double squares = 0;
    for (int i = 0; i < values.length; i++) {
      products += (values[i] - meanX) * (points.targets()[i] - meanY);
      squares += (values[i] - meanX) * (values[i] - meanX);
    }
    return Algebra.plus(
        Algebra.times(Algebra.number(products / squares), shape),
        Algebra.number(meanY - products / squares * meanX));
  }

  private Expression refined(Expression expression, int iterations) {
    double[] start = Algebra.freeConstants(expression);
    if (start.length == 0 || !Double.isFinite(points.error(expression))) {
      return expression;
    }
    ColumnProgram program = new ColumnProgram(expression, points.columns());
    try {
      return Algebra.withConstants(
          expression,
          new LevenbergMarquardtOptimizer()
              .withCostRelativeTolerance(1e-4)
              .optimize(
                  new LeastSquaresBuilder()
                      .start(start)
                      .target(new double[points.targets().length])
                      .lazyEvaluation(true)
                      .model(
                          constants -> residuals(program, constants),
                          constants -> slopes(program, constants))
                      .checker((iteration, _, _) -> iteration >= iterations)
                      .maxIterations(iterations + 1)
                      .maxEvaluations(20 * iterations)
                      .build())
              .getPoint()
              .toArray());
    } catch (MathRuntimeException _) {
      return expression; // it did not converge, and is judged as it was
    }
  }

  private double[] residuals(ColumnProgram program, double[] constants) {
    double[] residuals = points.residuals(program.values(constants));
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] = Math.abs(residuals[i]) < 1e6 ? residuals[i] : 1e6;
    }
    return residuals;
  }

  /** [point][constant], by forward differences. */
  private double[][] slopes(ColumnProgram program, double[] constants) {
    double[] here = residuals(program, constants);
    double[][] slopes = new double[here.length][constants.length];
    for (int constant = 0; constant < constants.length; constant++) {
      double[] moved = constants.clone();
      double step = 1e-6 * Math.max(1e-30, Math.abs(constants[constant]));
      moved[constant] += step;
      double[] there = residuals(program, moved);
      for (int i = 0; i < here.length; i++) {
        slopes[i][constant] = (there[i] - here[i]) / step;
      }
    }
    return slopes;
  }
}
