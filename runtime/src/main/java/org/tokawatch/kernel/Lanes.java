package org.tokawatch.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector shape of this processor, and arithmetic on it that gives the same bits whether it is
 * interpreted or compiled.
 *
 * <p>No method of ours takes or returns a vector. The compiler stops inlining ordinary methods once
 * a caller has grown large, and each vector that crosses a call then goes on the heap.
 */
public final class Lanes {
  public static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > 16
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;

  /** Floats in one vector. */
  public static final int WIDTH = FLOATS.length();

  public static final float LOG2_E = 1.442695f;

  private Lanes() {}

  /** The next multiple of {@code multiple} that is at least {@code count}. */
  public static int roundUp(int count, int multiple) {
    return Math.ceilDiv(count, multiple) * multiple;
  }

  /** The logistic function, which turns log-odds into a probability. */
  public static float logistic(double logOdds) {
    return (float) (1 / (1 + exp(-logOdds)));
  }

  /**
   * The natural logarithm, several times as fast as StrictMath's and as steady; NaN unless the
   * number is positive.
   */
  public static double log(double value) {
    if (!(value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE)) {
      return Double.NaN;
    }
    long bits = Double.doubleToRawLongBits(value);
    long exponent =
        (bits - 0x3FE6A09E667F3BCDL)
            >> 52; // leaves a factor between the roots of a half and of two
    double rest = Double.longBitsToDouble(bits - (exponent << 52));
    double ratio = (rest - 1) / (rest + 1);
    double square = ratio * ratio;
    return exponent * 0.6931471805599453
        + ratio
            * (2
                + square
                    * (2 / 3.0
                        + square
                            * (2 / 5.0
                                + square
                                    * (2 / 7.0
                                        + square
                                            * (2 / 9.0
                                                + square * (2 / 11.0 + square * (2 / 13.0)))))));
  }

  /** The exponential of one number: StrictMath's allocates, and Math's can change once compiled. */
  public static double exp(double exponent) {
    double bounded = Math.clamp(exponent, -700, 700);
    double whole = Math.rint(bounded * 1.4426950408889634);
    double rest = bounded - whole * 0.6931471805599453;
    double tail = 1 / 120.0 + rest * (1 / 720.0 + rest * (1 / 5040.0 + rest * (1 / 40320.0)));
    double series =
        1 + rest * (1 + rest * (0.5 + rest * (1 / 6.0 + rest * (1 / 24.0 + rest * tail))));
    return series * Double.longBitsToDouble(((long) whole + 1023) << 52);
  }
}
