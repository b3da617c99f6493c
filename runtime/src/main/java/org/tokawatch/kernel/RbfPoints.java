package org.tokawatch.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * Points laid out for the Gaussian kernel exp(-gamma |x - p|²) against all of them at once. It
 * serves both the SVM's solver and its prediction.
 *
 * <p>The exponent is expanded to 2 gamma x·p - gamma |p|² - gamma |x|², in base two, so that an
 * entry costs one multiply-add for each dimension and one polynomial.
 */
public final class RbfPoints {
  /** Points in one tile: four vectors, whose sums are independent and fill the pipeline. */
  public static final int TILE = 4 * Lanes.WIDTH;

  private static final int WIDTH = Lanes.WIDTH;

  private final int dimensions;
  private final float scale;
  private final float[] tiles; // [tile][dimensions + 1][TILE]; row 0 is -scale |p|²

  /** Room for this many points, which {@link #set} fills. Unset points have a kernel of about 0. */
  public RbfPoints(int capacity, int dimensions, double gamma) {
    this.dimensions = dimensions;
    scale = (float) (gamma * 1.4426950408889634);
    tiles = new float[Math.multiplyExact(padded(capacity), dimensions + 1)];
    for (int start = 0; start < tiles.length; start += (dimensions + 1) * TILE) {
      Arrays.fill(tiles, start, start + TILE, -1000f);
    }
  }

  /** Lays out all the rows of a row-major matrix. */
  public static RbfPoints of(float[] rows, int dimensions, double gamma) {
    RbfPoints points = new RbfPoints(rows.length / dimensions, dimensions, gamma);
    for (int row = 0; row < rows.length / dimensions; row++) {
      points.set(row, rows, row * dimensions);
    }
    return points;
  }

  /** The length that arrays with an entry for each point must have. */
  public static int padded(int points) {
    return Lanes.roundUp(points, TILE);
  }

  /** Copies in the point that starts at {@code offset}. */
  public void set(int index, float[] source, int offset) {
    int start = index / TILE * (dimensions + 1) * TILE + index % TILE;
    tiles[start] = ownTerm(source, offset);
    for (int d = 0; d < dimensions; d++) {
      tiles[start + (d + 1) * TILE] = 2 * scale * source[offset + d];
    }
  }

  /** The part of the exponent that depends on one point alone. */
  public float ownTerm(float[] x, int offset) {
    float square = 0;
    for (int d = 0; d < dimensions; d++) {
      square += x[offset + d] * x[offset + d];
    }
    return -scale * square;
  }

  /**
   * Writes the kernel between x and the points {@code from} to {@code to}, both multiples of {@link
   * #TILE}, to {@code out} from {@code outOffset} on.
   */
  public void row(
      float[] x, int offset, float ownTerm, int from, int to, float[] out, int outOffset) {
    for (int first = from; first < to; first += TILE) {
      exponents(x, offset, ownTerm, first * (dimensions + 1), out, outOffset + first - from);
    }
    Exponentials.exp2(out, outOffset, to - from);
  }

  private void exponents(float[] x, int offset, float ownTerm, int start, float[] out, int at) {
    float[] tiles = this.tiles;
    FloatVector own = broadcast(FLOATS, ownTerm);
    FloatVector a = fromArray(FLOATS, tiles, start).add(own);
    FloatVector b = fromArray(FLOATS, tiles, start + WIDTH).add(own);
    FloatVector c = fromArray(FLOATS, tiles, start + 2 * WIDTH).add(own);
    FloatVector d = fromArray(FLOATS, tiles, start + 3 * WIDTH).add(own);
    for (int k = 0; k < dimensions; k++) {
      FloatVector value = broadcast(FLOATS, x[offset + k]);
      int row = start + (k + 1) * TILE;
      a = value.fma(fromArray(FLOATS, tiles, row), a);
      b = value.fma(fromArray(FLOATS, tiles, row + WIDTH), b);
      c = value.fma(fromArray(FLOATS, tiles, row + 2 * WIDTH), c);
      d = value.fma(fromArray(FLOATS, tiles, row + 3 * WIDTH), d);
    }
    a.intoArray(out, at);
    b.intoArray(out, at + WIDTH);
    c.intoArray(out, at + 2 * WIDTH);
    d.intoArray(out, at + 3 * WIDTH);
  }
}
