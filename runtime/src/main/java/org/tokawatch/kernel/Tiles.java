package org.tokawatch.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;
import static org.tokawatch.kernel.Lanes.WIDTH;

import jdk.incubator.vector.FloatVector;

/**
 * The inner loops of {@link Matrices}, named by the rows and vectors of C that they keep in
 * registers.
 */
final class Tiles {
  private Tiles() {}

  /** For processors with 32 vector registers. */
  static void fourByFour(
      int depth,
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int bRow,
      float[] c,
      int cAt,
      int cRow) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    FloatVector c01 = fromArray(FLOATS, c, cAt + WIDTH);
    FloatVector c02 = fromArray(FLOATS, c, cAt + 2 * WIDTH);
    FloatVector c03 = fromArray(FLOATS, c, cAt + 3 * WIDTH);
    FloatVector c10 = fromArray(FLOATS, c, cAt + cRow);
    FloatVector c11 = fromArray(FLOATS, c, cAt + cRow + WIDTH);
    FloatVector c12 = fromArray(FLOATS, c, cAt + cRow + 2 * WIDTH);
    FloatVector c13 = fromArray(FLOATS, c, cAt + cRow + 3 * WIDTH);
    FloatVector c20 = fromArray(FLOATS, c, cAt + 2 * cRow);
    FloatVector c21 = fromArray(FLOATS, c, cAt + 2 * cRow + WIDTH);
    FloatVector c22 = fromArray(FLOATS, c, cAt + 2 * cRow + 2 * WIDTH);
    FloatVector c23 = fromArray(FLOATS, c, cAt + 2 * cRow + 3 * WIDTH);
    FloatVector c30 = fromArray(FLOATS, c, cAt + 3 * cRow);
    FloatVector c31 = fromArray(FLOATS, c, cAt + 3 * cRow + WIDTH);
    FloatVector c32 = fromArray(FLOATS, c, cAt + 3 * cRow + 2 * WIDTH);
    FloatVector c33 = fromArray(FLOATS, c, cAt + 3 * cRow + 3 * WIDTH);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector b1 = fromArray(FLOATS, b, j + WIDTH);
      FloatVector b2 = fromArray(FLOATS, b, j + 2 * WIDTH);
      FloatVector b3 = fromArray(FLOATS, b, j + 3 * WIDTH);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c02.intoArray(c, cAt + 2 * WIDTH);
    c03.intoArray(c, cAt + 3 * WIDTH);
    c10.intoArray(c, cAt + cRow);
    c11.intoArray(c, cAt + cRow + WIDTH);
    c12.intoArray(c, cAt + cRow + 2 * WIDTH);
    c13.intoArray(c, cAt + cRow + 3 * WIDTH);
    c20.intoArray(c, cAt + 2 * cRow);
    c21.intoArray(c, cAt + 2 * cRow + WIDTH);
    c22.intoArray(c, cAt + 2 * cRow + 2 * WIDTH);
    c23.intoArray(c, cAt + 2 * cRow + 3 * WIDTH);
    c30.intoArray(c, cAt + 3 * cRow);
    c31.intoArray(c, cAt + 3 * cRow + WIDTH);
    c32.intoArray(c, cAt + 3 * cRow + 2 * WIDTH);
    c33.intoArray(c, cAt + 3 * cRow + 3 * WIDTH);
  }

  /** For those with 16, of which it takes all. */
  static void fourByThree(
      int depth,
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int bRow,
      float[] c,
      int cAt,
      int cRow) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    FloatVector c01 = fromArray(FLOATS, c, cAt + WIDTH);
    FloatVector c02 = fromArray(FLOATS, c, cAt + 2 * WIDTH);
    FloatVector c10 = fromArray(FLOATS, c, cAt + cRow);
    FloatVector c11 = fromArray(FLOATS, c, cAt + cRow + WIDTH);
    FloatVector c12 = fromArray(FLOATS, c, cAt + cRow + 2 * WIDTH);
    FloatVector c20 = fromArray(FLOATS, c, cAt + 2 * cRow);
    FloatVector c21 = fromArray(FLOATS, c, cAt + 2 * cRow + WIDTH);
    FloatVector c22 = fromArray(FLOATS, c, cAt + 2 * cRow + 2 * WIDTH);
    FloatVector c30 = fromArray(FLOATS, c, cAt + 3 * cRow);
    FloatVector c31 = fromArray(FLOATS, c, cAt + 3 * cRow + WIDTH);
    FloatVector c32 = fromArray(FLOATS, c, cAt + 3 * cRow + 2 * WIDTH);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector b1 = fromArray(FLOATS, b, j + WIDTH);
      FloatVector b2 = fromArray(FLOATS, b, j + 2 * WIDTH);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c02.intoArray(c, cAt + 2 * WIDTH);
    c10.intoArray(c, cAt + cRow);
    c11.intoArray(c, cAt + cRow + WIDTH);
    c12.intoArray(c, cAt + cRow + 2 * WIDTH);
    c20.intoArray(c, cAt + 2 * cRow);
    c21.intoArray(c, cAt + 2 * cRow + WIDTH);
    c22.intoArray(c, cAt + 2 * cRow + 2 * WIDTH);
    c30.intoArray(c, cAt + 3 * cRow);
    c31.intoArray(c, cAt + 3 * cRow + WIDTH);
    c32.intoArray(c, cAt + 3 * cRow + 2 * WIDTH);
  }

  /** Eight independent sums are enough to fill the pipeline. */
  static void fourByTwo(
      int depth,
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int bRow,
      float[] c,
      int cAt,
      int cRow) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    FloatVector c01 = fromArray(FLOATS, c, cAt + WIDTH);
    FloatVector c10 = fromArray(FLOATS, c, cAt + cRow);
    FloatVector c11 = fromArray(FLOATS, c, cAt + cRow + WIDTH);
    FloatVector c20 = fromArray(FLOATS, c, cAt + 2 * cRow);
    FloatVector c21 = fromArray(FLOATS, c, cAt + 2 * cRow + WIDTH);
    FloatVector c30 = fromArray(FLOATS, c, cAt + 3 * cRow);
    FloatVector c31 = fromArray(FLOATS, c, cAt + 3 * cRow + WIDTH);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector b1 = fromArray(FLOATS, b, j + WIDTH);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c10.intoArray(c, cAt + cRow);
    c11.intoArray(c, cAt + cRow + WIDTH);
    c20.intoArray(c, cAt + 2 * cRow);
    c21.intoArray(c, cAt + 2 * cRow + WIDTH);
    c30.intoArray(c, cAt + 3 * cRow);
    c31.intoArray(c, cAt + 3 * cRow + WIDTH);
  }

  /** For what is left at the right edge. */
  static void fourByOne(
      int depth,
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int bRow,
      float[] c,
      int cAt,
      int cRow) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    FloatVector c10 = fromArray(FLOATS, c, cAt + cRow);
    FloatVector c20 = fromArray(FLOATS, c, cAt + 2 * cRow);
    FloatVector c30 = fromArray(FLOATS, c, cAt + 3 * cRow);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
      FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
    }
    c00.intoArray(c, cAt);
    c10.intoArray(c, cAt + cRow);
    c20.intoArray(c, cAt + 2 * cRow);
    c30.intoArray(c, cAt + 3 * cRow);
  }

  /** For a single sample. */
  static void oneByFour(
      int depth, float[] a, int aAt, int aStep, float[] b, int bAt, int bRow, float[] c, int cAt) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    FloatVector c01 = fromArray(FLOATS, c, cAt + WIDTH);
    FloatVector c02 = fromArray(FLOATS, c, cAt + 2 * WIDTH);
    FloatVector c03 = fromArray(FLOATS, c, cAt + 3 * WIDTH);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector b1 = fromArray(FLOATS, b, j + WIDTH);
      FloatVector b2 = fromArray(FLOATS, b, j + 2 * WIDTH);
      FloatVector b3 = fromArray(FLOATS, b, j + 3 * WIDTH);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c02.intoArray(c, cAt + 2 * WIDTH);
    c03.intoArray(c, cAt + 3 * WIDTH);
  }

  /** For the corner. */
  static void oneByOne(
      int depth, float[] a, int aAt, int aStep, float[] b, int bAt, int bRow, float[] c, int cAt) {
    FloatVector c00 = fromArray(FLOATS, c, cAt);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += bRow) {
      FloatVector b0 = fromArray(FLOATS, b, j);
      FloatVector a0 = broadcast(FLOATS, a[i]);
      c00 = a0.fma(b0, c00);
    }
    c00.intoArray(c, cAt);
  }
}
