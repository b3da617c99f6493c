package org.tokawatch.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;

/** Loops over float arrays whose lengths are multiples of {@link Lanes#WIDTH}. */
public final class Floats {
  private static final float[] ONES = broadcast(FLOATS, 1f).toArray();
  private static final VectorShuffle<Float> SWAP_1 = swapping(1);
  private static final VectorShuffle<Float> SWAP_2 = swapping(2);
  private static final VectorShuffle<Float> SWAP_4 = swapping(4);
  private static final VectorShuffle<Float> SWAP_8 = swapping(8);

  private Floats() {}

  private static VectorShuffle<Float> swapping(int distance) {
    return VectorShuffle.fromOp(FLOATS, lane -> (lane ^ distance) % Lanes.WIDTH);
  }

  /** Adds {@code factor} times a stretch of {@code source} to a stretch of {@code target}. */
  public static void addScaled(
      float factor, float[] source, int from, float[] target, int to, int count) {
    FloatVector scale = broadcast(FLOATS, factor);
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      fromArray(FLOATS, source, from + i)
          .fma(scale, fromArray(FLOATS, target, to + i))
          .intoArray(target, to + i);
    }
  }

  /** Adds the products of two stretches, element by element, to a third. */
  public static void addProducts(
      float[] a, int aFrom, float[] b, int bFrom, float[] target, int to, int count) {
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      fromArray(FLOATS, a, aFrom + i)
          .fma(fromArray(FLOATS, b, bFrom + i), fromArray(FLOATS, target, to + i))
          .intoArray(target, to + i);
    }
  }

  public static void scale(float factor, float[] values, int from, int count) {
    for (int i = from; i < from + count; i += Lanes.WIDTH) {
      fromArray(FLOATS, values, i).mul(broadcast(FLOATS, factor)).intoArray(values, i);
    }
  }

  public static float sum(float[] values, int from, int count) {
    return dot(values, from, ONES, 0, 0, count);
  }

  public static float dot(float[] a, int aFrom, float[] b, int bFrom, int count) {
    return dot(a, aFrom, b, bFrom, Lanes.WIDTH, count);
  }

  /** The lanes are added in a fixed order, which {@code reduceLanes} does not promise. */
  private static float dot(float[] a, int aFrom, float[] b, int bFrom, int bStep, int count) {
    FloatVector sum = broadcast(FLOATS, 0f);
    for (int i = aFrom, j = bFrom; i < aFrom + count; i += Lanes.WIDTH, j += bStep) {
      sum = fromArray(FLOATS, a, i).fma(fromArray(FLOATS, b, j), sum);
    }
    if (Lanes.WIDTH > 8) {
      sum = sum.add(sum.rearrange(SWAP_8));
    }
    if (Lanes.WIDTH > 4) {
      sum = sum.add(sum.rearrange(SWAP_4));
    }
    sum = sum.add(sum.rearrange(SWAP_2));
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  /** Zeroes the values wherever the tests are not positive: a ReLU, or its gradient. */
  public static void keepWherePositive(float[] tests, float[] values, int from, int count) {
    FloatVector zero = broadcast(FLOATS, 0f);
    for (int i = from; i < from + count; i += Lanes.WIDTH) {
      zero.blend(fromArray(FLOATS, values, i), zero.lt(fromArray(FLOATS, tests, i)))
          .intoArray(values, i);
    }
  }

  public static float largest(float[] values, int from, int count) {
    FloatVector largest = fromArray(FLOATS, values, from);
    for (int i = from + Lanes.WIDTH; i < from + count; i += Lanes.WIDTH) {
      FloatVector next = fromArray(FLOATS, values, i);
      largest = largest.blend(next, largest.lt(next)); // max is slow, for its rules on NaN
    }
    return largest.reduceLanes(VectorOperators.MAX);
  }

  /** Copies any number of values, with 0 for those that are missing. */
  public static void copyPresent(float[] source, int from, float[] target, int to, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i] = Float.isNaN(source[from + i]) ? 0 : source[from + i];
    }
  }

  /** Scales any number of values to sum to 1. */
  public static void normalise(float[] values) {
    float sum = 0;
    for (float value : values) {
      sum += value;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] /= sum;
    }
  }

  /** The first of the largest among any number of values. */
  public static int indexOfLargest(float[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }
}
