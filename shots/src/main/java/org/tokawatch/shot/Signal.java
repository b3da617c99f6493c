package org.tokawatch.shot;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.tokawatch.base.Decimals;
import org.tokawatch.base.Quantiles;

/**
 * One quantity through one shot. The arrays are shared, and must not be changed.
 *
 * @param times seconds, strictly rising; signals on one clock share the array
 * @param values NaN where missing
 */
public record Signal(double[] times, float[] values) {

  public Signal {
    if (times.length != values.length) {
      throw new IllegalArgumentException(times.length + " times for " + values.length + " values");
    }
  }

  public int size() {
    return times.length;
  }

  /** Only the samples that have a value. */
  public Signal present() {
    int count = 0;
    for (float value : values) {
      count += Float.isNaN(value) ? 0 : 1;
    }
    if (count == size()) {
      return this;
    }
    Signal kept = new Signal(new double[count], new float[count]);
    for (int from = 0, to = 0; to < count; from++) {
      if (!Float.isNaN(values[from])) {
        kept.times[to] = times[from];
        kept.values[to++] = values[from];
      }
    }
    return kept;
  }

  /** The last value at or before each of the times; NaN before the first. */
  public float[] heldAt(double[] when) {
    return heldAt(when, Double.POSITIVE_INFINITY);
  }

  /** The same, but NaN once a value is older than so many seconds. */
  public float[] heldAt(double[] when, double longest) {
    Signal present = present();
    float[] held = new float[when.length];
    for (int i = 0; i < held.length; i++) {
      int last = present.indexAt(when[i] + 1e-9);
      held[i] =
          last < 0 || when[i] - present.times[last] > longest ? Float.NaN : present.values[last];
    }
    return held;
  }

  /** The last sample at or before the time; -1 when there is none. */
  public int indexAt(double time) {
    return Clocks.indexAt(times, time);
  }

  /** The usual time between its samples; NaN with fewer than two. */
  public double interval() {
    return Clocks.interval(times);
  }

  /** Its typical magnitude, which is the 90th percentile; NaN without values. */
  public double scale() {
    Signal present = present();
    int stride = Math.ceilDiv(Math.max(1, present.size()), 128);
    double[] sizes = new double[Math.ceilDiv(present.size(), stride)];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = Math.abs(present.values[i * stride]);
    }
    return Quantiles.of(sizes).at(0.9);
  }

  /** The same times, with each value changed. */
  public Signal map(DoubleUnaryOperator change) {
    float[] changed = new float[size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = (float) change.applyAsDouble(values[i]);
    }
    return new Signal(times, changed);
  }

  /** The first sample, and every so many after it. */
  public Signal every(int stride) {
    Signal kept =
        new Signal(
            new double[Math.ceilDiv(size(), stride)], new float[Math.ceilDiv(size(), stride)]);
    for (int i = 0; i < kept.size(); i++) {
      kept.times[i] = times[i * stride];
      kept.values[i] = values[i * stride];
    }
    return kept;
  }

  /** The same values, each arriving so many seconds later. */
  public Signal later(double seconds) {
    return seconds == 0
        ? this
        : new Signal(
            Arrays.stream(times).map(time -> Decimals.tidied(time + seconds)).toArray(), values);
  }
}
