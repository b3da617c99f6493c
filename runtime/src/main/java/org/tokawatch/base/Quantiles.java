package org.tokawatch.base;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.ToDoubleFunction;

/** The order statistics of some numbers. Missing ones are left out. */
public final class Quantiles {
  private final double[] sorted;

  private Quantiles(double[] values) {
    double[] present = new double[values.length];
    int count = 0;
    for (double value : values) {
      if (!Double.isNaN(value)) {
        present[count++] = value;
      }
    }
    sorted = count == present.length ? present : Arrays.copyOf(present, count);
    Arrays.sort(sorted);
  }

  public static Quantiles of(double... values) {
    return new Quantiles(values);
  }

  public static <T> Quantiles of(Collection<T> items, ToDoubleFunction<T> value) {
    return new Quantiles(items.stream().mapToDouble(value).toArray());
  }

  public int count() {
    return sorted.length;
  }

  /** The value with this share of the others below it, interpolated; NaN when there are none. */
  public double at(double share) {
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double position = share * (sorted.length - 1);
    int below = (int) position;
    double beyond = position - below;
    return beyond == 0
        ? sorted[below]
        : sorted[below] + beyond * (sorted[below + 1] - sorted[below]);
  }

  public double median() {
    return at(0.5);
  }

  public double mean() {
    return Arrays.stream(sorted).average().orElse(Double.NaN);
  }

  /** The standard deviation of a sample. */
  public double deviation() {
    if (sorted.length < 2) {
      return Double.NaN;
    }
    double mean = mean();
    return Math.sqrt(
        Arrays.stream(sorted).map(value -> (value - mean) * (value - mean)).sum()
            / (sorted.length - 1));
  }
}
