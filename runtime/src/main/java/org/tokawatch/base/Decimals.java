package org.tokawatch.base;

/** Gives times back the decimals that they were written with. */
public final class Decimals {
  private Decimals() {}

  /** The short decimal that rounds to this float, if there is one: 0.015, and not 0.0149999997. */
  public static double widened(float value) {
    for (double scale = 1e3; scale <= 1e7; scale *= 100) {
      double decimal = Math.rint(value * scale) / scale;
      if ((float) decimal == value) {
        return decimal;
      }
    }
    return value;
  }

  /** A sum or product of times, to the nanosecond. */
  public static double tidied(double seconds) {
    return Math.rint(seconds * 1e9) / 1e9 + 0.0;
  }
}
