package org.tokawatch.train;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.tokawatch.feature.Input;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/**
 * One signal in one shot, in a few numbers.
 *
 * @param scale its typical magnitude
 * @param interval the usual time between its values
 * @param present the share of its samples that have a value
 * @param valid the share of its values inside the catalogue's range
 * @param constant its value if it has only one, else NaN
 * @param linear whether it moves in step with the time or the row number
 * @param switchLead for a signal with two values, how long before the disruption it first changes
 */
record SignalSummary(
    double scale,
    double interval,
    double present,
    double valid,
    double constant,
    boolean linear,
    double switchLead) {

  /** Empty when the shot has no value of the signal. */
  static Optional<SignalSummary> of(Shot shot, String name, Input range) {
    Signal whole = shot.signal(name).orElse(null);
    Signal signal = whole == null ? null : whole.present();
    if (whole == null || signal == null || signal.size() == 0) {
      return Optional.empty();
    }
    float[] values = signal.values();
    int valid = 0;
    int firstChange = -1;
    boolean twoValued = true;
    for (int i = 0; i < values.length; i++) {
      valid += Float.isNaN(range.clean(values[i])) ? 0 : 1;
      if (values[i] != values[0]) {
        firstChange = firstChange < 0 ? i : firstChange;
        twoValued &= values[i] == values[firstChange];
      }
    }
    return Optional.of(
        new SignalSummary(
            signal.scale(),
            signal.interval(),
            signal.size() / (double) whole.size(),
            valid / (double) values.length,
            firstChange < 0 ? values[0] : Double.NaN,
            firstChange >= 0
                && (isLinear(values, i -> signal.times()[i]) || isLinear(values, i -> i)),
            firstChange >= 0 && twoValued
                ? shot.label().time() - signal.times()[firstChange]
                : Double.NaN));
  }

  private static boolean isLinear(float[] values, IntToDoubleFunction axis) {
    int last = values.length - 1;
    double rise = values[last] - (double) values[0];
    double slope = rise / (axis.applyAsDouble(last) - axis.applyAsDouble(0));
    for (int i = 0; i < last; i++) {
      double expected = values[0] + slope * (axis.applyAsDouble(i) - axis.applyAsDouble(0));
      if (Math.abs(values[i] - expected) > 1e-3 * Math.abs(rise) + Math.ulp(values[i])) {
        return false;
      }
    }
    return last >= 4;
  }
}
