package org.tokawatch.train.svm;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The variables of the SVM's dual problem, in the terms of {@link Solver}. */
final class Dual {
  final double[] coefficients;
  final double[] lowest;
  final double[] highest;
  final double[] errors;

  Dual(int rows) {
    coefficients = new double[rows];
    lowest = new double[rows];
    highest = new double[rows];
    errors = new double[rows];
  }

  void set(int row, double coefficient, double low, double high, double error) {
    coefficients[row] = coefficient;
    lowest[row] = low;
    highest[row] = high;
    errors[row] = error;
  }

  boolean canRise(int row) {
    return coefficients[row] < highest[row];
  }

  boolean canFall(int row) {
    return coefficients[row] > lowest[row];
  }

  /** Rows that can move both ways lie on the margin. With none, it is midway between the others. */
  double bias() {
    int[] all = IntStream.range(0, errors.length).toArray();
    double above =
        Arrays.stream(all).filter(this::canRise).mapToDouble(row -> errors[row]).min().orElse(0);
    double below =
        Arrays.stream(all).filter(this::canFall).mapToDouble(row -> errors[row]).max().orElse(0);
    return -Arrays.stream(all)
        .filter(row -> canRise(row) && canFall(row))
        .mapToDouble(row -> errors[row])
        .average()
        .orElse((above + below) / 2);
  }
}
