package org.tokawatch.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector shape of this processor, and arithmetic on it that gives the same bits whether it is
 * interpreted or compiled.
 */
public final class Lanes {
  public static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  /** Floats in one vector. */
  public static final int WIDTH = FLOATS.length();

  /** Adding this rounds a small float to a whole number, and leaves 127 + that in the low bits. */
  private static final float ROUNDER = 0x1.8p23f + 127;

  private Lanes() {}

  /** The next multiple of {@code multiple} that is at least {@code count}. */
  public static int roundUp(int count, int multiple) {
    return Math.ceilDiv(count, multiple) * multiple;
  }

  public static FloatVector load(float[] values, int offset) {
    return FloatVector.fromArray(FLOATS, values, offset);
  }

  public static FloatVector all(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }

  /**
   * Two to the power of each lane, with a relative error below 3e-7. The argument must be below
   * 127; below -100 it counts as -100, so that no product with the result is subnormal, which is
   * slow.
   */
  public static FloatVector exp2(FloatVector exponent) {
    FloatVector bounded =
        exponent.blend(all(-100f), exponent.compare(VectorOperators.LT, all(-100f)));
    FloatVector rounded = bounded.add(all(ROUNDER));
    FloatVector fraction = bounded.sub(rounded.sub(all(ROUNDER)));
    FloatVector power =
        rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats();
    return fraction
        .fma(all(0.0013276472f), all(0.009675541f))
        .fma(fraction, all(0.055507135f))
        .fma(fraction, all(0.2402212f))
        .fma(fraction, all(0.69314694f))
        .fma(fraction, all(1f))
        .mul(power);
  }

  /** The sum of the first values, from left to right. */
  public static float sum(float[] values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i];
    }
    return sum;
  }

  /** The logistic function, which turns log-odds into a probability. */
  public static float logistic(double logOdds) {
    return (float) (1 / (1 + exp(-logOdds)));
  }

  /** The exponential of one number: StrictMath's allocates, and Math's can change once compiled. */
  private static double exp(double exponent) {
    double bounded = Math.clamp(exponent, -700, 700);
    double whole = Math.rint(bounded * 1.4426950408889634);
    double rest = bounded - whole * 0.6931471805599453;
    double tail = 1 / 120.0 + rest * (1 / 720.0 + rest * (1 / 5040.0 + rest * (1 / 40320.0)));
    double series =
        1 + rest * (1 + rest * (0.5 + rest * (1 / 6.0 + rest * (1 / 24.0 + rest * tail))));
    return series * Double.longBitsToDouble(((long) whole + 1023) << 52);
  }
}
