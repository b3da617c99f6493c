package org.tokawatch.feature;

/** What a feature says about a signal. A window of n ticks ends at the present tick. */
public enum Statistic {
  /** The value now. */
  VALUE,
  /** 1 when the signal is missing now, else 0. */
  MISSING,
  /** The value n ticks ago. */
  LAG,
  /** The value now less the value n ticks ago. */
  DIFFERENCE,
  /** The mean of the values present in the window. */
  MEAN,
  /** The value now less that mean. */
  DEVIATION,
  /** The standard deviation of the values present in the window; it takes two. */
  SPREAD,
  /**
   * The standard deviation of the window's amplitude spectrum without the DC term, as in APODIS
   * (Rattá et al., Nuclear Fusion 50 (2010) 025005). It takes the whole window.
   */
  SPECTRAL_SPREAD,
  /** The magnitude now as a share of the largest magnitude in the shot so far. */
  SHARE_OF_PEAK,
  /** The value now less the lowest in the window. */
  ABOVE_LOWEST,
  /** The highest value in the window less the value now. */
  BELOW_HIGHEST,
  /** For the logarithm of a light signal, about how many bursts the window holds. */
  BURST_RATE,
  /** How far the last burst rose above the baseline. */
  BURST_SIZE,
  /** The time since the last burst began, squeezed to between 0 and 1; missing before the first. */
  BURST_AGE,
  /** The value now less the baseline, which is the level between bursts. */
  ABOVE_BASELINE;

  /** Whether it comes from the running moments that all windows of one length share. */
  public boolean usesMoments() {
    return this == MEAN || this == DEVIATION || this == SPREAD;
  }

  /** Whether it comes from a watch on a signal's bursts. */
  public boolean usesBursts() {
    return this == BURST_RATE || this == BURST_SIZE || this == BURST_AGE || this == ABOVE_BASELINE;
  }
}
