package org.tokawatch.alarm;

import org.tokawatch.base.BadInputException;

/**
 * From a model's risk to a score, whose first crossing of the threshold is the alarm.
 *
 * @param smoothing the time constant of an exponential mean of the risk, in ticks; 0 for none
 * @param hold the smoothed risk must be at or above the threshold on this many ticks
 * @param hysteresis that count starts again when the risk falls this share below the threshold
 */
public record AlarmRule(double smoothing, int hold, double hysteresis, float threshold) {

  public AlarmRule {
    BadInputException.requireRange("The smoothing, in steps,", smoothing, 0, 1e6);
    BadInputException.requireRange("The hold time, in steps,", hold, 1, 10_000);
    BadInputException.requireRange("The hysteresis", hysteresis, 0, 0.99);
    BadInputException.requireRange("The threshold", threshold, 0, 2);
  }

  /** The share of the smoothed risk that is kept from one tick to the next. */
  public double memory() {
    return smoothing / (1 + smoothing);
  }

  /**
   * A count is kept while the risk times this is at the threshold. With no hold time there is no
   * count to keep.
   */
  public float resetFactor() {
    return hold == 1 ? 1 : (float) (1 / (1 - hysteresis));
  }

  public AlarmRule withThreshold(float threshold) {
    return new AlarmRule(smoothing, hold, hysteresis, threshold);
  }
}
