package org.tokawatch.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Exponentials of stretches of whole vectors, in place, by a polynomial with a relative error below
 * 3e-7.
 */
public final class Exponentials {
  /** Adding this rounds a small float to a whole number, and leaves 127 + that in the low bits. */
  private static final float ROUNDER = 0x1.8p23f + 127;

  /** Smaller powers of two are 0, so that no product with one is subnormal, which is slow. */
  private static final float LOWEST = -40;

  private static final float HIGHEST = 30;

  private Exponentials() {}

  /** Two to the power of each value. */
  static void exp2(float[] values, int from, int count) {
    apply(1, 0, false, values, from, count);
  }

  /** The logistic function of {@code gain} times each value. */
  public static void logistic(float gain, float[] values, int from, int count) {
    apply(-gain * Lanes.LOG2_E, 0, true, values, from, count);
  }

  /** A softmax in base two, less its division: it returns the sum. */
  public static float exp2FromLargest(float[] values, int from, int count) {
    apply(1, -Floats.largest(values, from, count), false, values, from, count);
    return Floats.sum(values, from, count);
  }

  private static void apply(
      float gain, float shift, boolean logistic, float[] values, int from, int count) {
    FloatVector one = broadcast(FLOATS, 1f);
    FloatVector highest = broadcast(FLOATS, HIGHEST);
    for (int i = from; i < from + count; i += Lanes.WIDTH) {
      FloatVector exponent =
          fromArray(FLOATS, values, i).fma(broadcast(FLOATS, gain), broadcast(FLOATS, shift));
      exponent = exponent.blend(highest, highest.lt(exponent));
      FloatVector rounded = exponent.add(broadcast(FLOATS, ROUNDER));
      FloatVector fraction = exponent.sub(rounded.sub(broadcast(FLOATS, ROUNDER)));
      FloatVector power =
          rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats();
      FloatVector result =
          fraction
              .fma(broadcast(FLOATS, 0.0013276472f), broadcast(FLOATS, 0.009675541f))
              .fma(fraction, broadcast(FLOATS, 0.055507135f))
              .fma(fraction, broadcast(FLOATS, 0.2402212f))
              .fma(fraction, broadcast(FLOATS, 0.69314694f))
              .fma(fraction, one)
              .mul(power)
              .blend(broadcast(FLOATS, 0f), exponent.lt(broadcast(FLOATS, LOWEST)));
      if (logistic) {
        one.div(result.add(one)).intoArray(values, i);
      } else {
        result.intoArray(values, i);
      }
    }
  }
}
