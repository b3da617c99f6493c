package org.tokawatch.symbolic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tokawatch.feature.Expression;

/**
 * An expression made ready to run on many points at once, a node at a time, with constants that can
 * be changed. It is for one thread.
 */
public final class ColumnProgram {
  private final Expression expression;
  private final double[][] columns;
  private final List<double[]> buffers = new ArrayList<>();
  private double[] constants = new double[0];
  private int nextConstant;

  /** The columns are [variable][point]. */
  public ColumnProgram(Expression expression, double[][] columns) {
    this.expression = expression;
    this.columns = columns;
  }

  /** The value at each point, in an array that the next call overwrites. */
  public double[] values() {
    return values(Algebra.freeConstants(expression));
  }

  /** The same, with other numbers for the {@link Algebra#freeConstants}. */
  public double[] values(double[] others) {
    constants = others;
    nextConstant = 0;
    return run(expression, 0);
  }

  private double[] run(Expression node, int depth) {
    while (buffers.size() <= depth) {
      buffers.add(new double[columns[0].length]);
    }
    double[] out = buffers.get(depth);
    switch (node) {
      case Expression.Variable(int index) -> {
        return columns[index];
      }
      case Expression.Constant constant ->
          Arrays.fill(out, Algebra.isFree(constant) ? constants[nextConstant++] : constant.value());
      case Expression.Call(Expression.Curve curve, Expression argument) -> {
        double[] in = run(argument, depth);
        for (int i = 0; i < out.length; i++) {
          out[i] = curve.apply(in[i]);
        }
      }
      case Expression.Operation(Expression.Operator operator, Expression left, Expression right) ->
          apply(operator, run(left, depth), run(right, depth + 1), out);
    }
    return out;
  }

  /** A loop with one fixed operator compiles to vector instructions. */
  private static void apply(Expression.Operator operator, double[] a, double[] b, double[] out) {
    switch (operator) {
      case ADD -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] + b[i];
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] * b[i];
        }
      }
      case DIVIDE -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] / b[i];
        }
      }
      default -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = operator.apply(a[i], b[i]);
        }
      }
    }
  }
}
