package org.tokawatch.explain;

import java.util.Arrays;

/**
 * How far each input moved a model's output, at some ticks of one shot.
 *
 * @param outputs the model's output at each tick, before any smoothing
 * @param classes for a classifier, the likeliest class at each tick, which the output is of
 * @param values [tick][input]
 */
public record Attributions(double[] times, double[] outputs, int[] classes, double[][] values) {
  static Attributions zeros(double[] times, int inputs) {
    return new Attributions(
        times, new double[times.length], new int[times.length], new double[times.length][inputs]);
  }

  /** One input's attributions through the shot. */
  public double[] of(int input) {
    return Arrays.stream(values).mapToDouble(tick -> tick[input]).toArray();
  }
}
