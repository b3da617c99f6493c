package org.tokawatch.kernel;

import jdk.incubator.vector.FloatVector;

/** Loops over float arrays whose lengths are multiples of {@link Lanes#WIDTH}. */
public final class Floats {
  private Floats() {}

  /** Adds {@code factor} times a stretch of {@code source} to a stretch of {@code target}. */
  public static void addScaled(
      float factor, float[] source, int from, float[] target, int to, int count) {
    FloatVector scale = Lanes.all(factor);
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      Lanes.load(source, from + i).fma(scale, Lanes.load(target, to + i)).intoArray(target, to + i);
    }
  }

  /** Adds the products of two stretches, element by element, to the start of {@code target}. */
  public static void addProducts(
      float[] a, int aFrom, float[] b, int bFrom, float[] target, int count) {
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      Lanes.load(a, aFrom + i)
          .fma(Lanes.load(b, bFrom + i), Lanes.load(target, i))
          .intoArray(target, i);
    }
  }
}
