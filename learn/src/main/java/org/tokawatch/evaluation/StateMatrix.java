package org.tokawatch.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A confusion matrix, and the figures that follow from it. Those that are not defined are NaN.
 *
 * @param counts [true class][predicted class]
 */
public record StateMatrix(int classes, long[] counts) {
  public static StateMatrix sum(int classes, Stream<List<Integer>> parts) {
    long[] counts = new long[classes * classes];
    parts.forEach(part -> Arrays.setAll(counts, i -> counts[i] + part.get(i)));
    return new StateMatrix(classes, counts);
  }

  public long count(int actual, int predicted) {
    return counts[actual * classes + predicted];
  }

  public long total() {
    return Arrays.stream(counts).sum();
  }

  /** The rows that truly are of a class. */
  public double actual(int state) {
    return overClasses(other -> (double) count(state, other));
  }

  private double predicted(int state) {
    return overClasses(other -> (double) count(other, state));
  }

  private double overClasses(IntToDoubleFunction term) {
    return IntStream.range(0, classes).mapToDouble(term).sum();
  }

  public double accuracy() {
    return overClasses(state -> (double) count(state, state)) / total();
  }

  public double recall(int state) {
    return count(state, state) / actual(state);
  }

  /** The mean F1 of the classes that occur or are predicted. */
  public double macroF1() {
    return IntStream.range(0, classes)
        .mapToDouble(state -> 2 * count(state, state) / (actual(state) + predicted(state)))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** Cohen's kappa: 0 for agreement by chance, and 1 for perfect. */
  public double kappa() {
    double chance = overClasses(state -> actual(state) * predicted(state)) / total() / total();
    return (accuracy() - chance) / (1 - chance);
  }
}
