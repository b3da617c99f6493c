package org.tokawatch.shot;

import java.util.Arrays;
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

  /** The last sample at or before the time; -1 when there is none. */
  public int indexAt(double time) {
    int found = Arrays.binarySearch(times, time);
    return found >= 0 ? found : -found - 2;
  }

  /**
   * The interval between samples that holds for most of the time, so that a short burst of fast
   * sampling does not count; NaN with fewer than two samples.
   */
  public double interval() {
    if (size() < 2) {
      return Double.NaN;
    }
    int probes = 33;
    double[] intervals = new double[probes];
    for (int probe = 0; probe < probes; probe++) {
      double time = times[0] + (times[size() - 1] - times[0]) * (probe + 0.5) / probes;
      int index = Math.min(indexAt(time), size() - 2);
      intervals[probe] = times[index + 1] - times[index];
    }
    return Quantiles.of(intervals).median();
  }
}
