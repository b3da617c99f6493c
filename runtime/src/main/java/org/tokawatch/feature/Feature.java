package org.tokawatch.feature;

import org.tokawatch.base.BadInputException;

/**
 * One number that a model sees at each tick.
 *
 * @param signal an input or a derived signal
 * @param ticks the lag or the length of the window; 0 for statistics that have neither
 */
public record Feature(String signal, Statistic statistic, int ticks) {
  /** The longest lag or window. */
  public static final int MOST_TICKS = 10_000;

  public Feature {
    int fewest =
        switch (statistic) {
          case VALUE, MISSING, SHARE_OF_PEAK -> 0;
          case LAG,
              DIFFERENCE,
              MEAN,
              DEVIATION,
              SPREAD,
              ABOVE_LOWEST,
              BELOW_HIGHEST,
              BURST_RATE,
              BURST_SIZE,
              BURST_AGE,
              ABOVE_BASELINE ->
              1;
          case SPECTRAL_SPREAD -> 4;
        };
    int most = statistic == Statistic.SPECTRAL_SPREAD ? 512 : MOST_TICKS;
    BadInputException.requireRange("The window of " + statistic, ticks, fewest, most);
  }

  public static Feature value(String signal) {
    return new Feature(signal, Statistic.VALUE, 0);
  }

  /** The same for all the features that share a watch on bursts. */
  public Feature burstWatch() {
    return new Feature(signal, Statistic.BURST_RATE, ticks);
  }
}
