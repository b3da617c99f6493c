package org.tokawatch.feature;

/**
 * Finds bursts, such as ELMs, in the logarithm of a light signal. A gain only shifts a logarithm,
 * so nothing here depends on it.
 */
final class Bursts {
  /** A burst is at least this far above the baseline: about a third brighter. */
  private static final double LEAST_RISE = 0.3;

  private final double forgetting;
  private double baseline;
  private double noise;
  private double last;
  private double rate;
  private double size;
  private double age;
  private boolean bursting;

  /** It remembers about so many ticks. */
  Bursts(int ticks) {
    forgetting = 1.0 / ticks;
  }

  void reset() {
    baseline = Double.NaN;
    last = Double.NaN;
    noise = 0;
    rate = 0;
    size = 0;
    age = Double.NaN;
    bursting = false;
  }

  void add(float value) {
    age++;
    rate *= 1 - forgetting;
    if (Float.isNaN(value)) {
      return;
    }
    if (Double.isNaN(baseline)) {
      baseline = value;
      last = value;
    }
    double rise = value - baseline;
    boolean above = rise > Math.max(LEAST_RISE, 4 * noise) * (bursting ? 0.5 : 1);
    if (above && !bursting) {
      rate++;
      age = 0;
      size = 0;
    }
    bursting = above;
    size = bursting ? Math.max(size, rise) : size;
    noise += bursting ? 0 : (Math.abs(value - last) - noise) / 16;
    baseline +=
        rise
            * Math.min(
                1,
                forgetting
                    * (bursting ? 1 : 8)); // it follows the quiet level, and bursts hardly at all
    last = value;
  }

  float get(Statistic statistic) {
    return (float)
        switch (statistic) {
          case BURST_RATE -> rate;
          case BURST_SIZE -> size;
          case BURST_AGE -> age / (age + 0.125 / forgetting);
          default -> last - baseline;
        };
  }
}
