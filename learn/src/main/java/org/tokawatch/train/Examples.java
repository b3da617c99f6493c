package org.tokawatch.train;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Rows of features with their classes.
 *
 * @param features [row][width]; NaN where missing
 * @param positive whether a disruption is near
 * @param shots for each row, the place of its shot in the list, which never falls
 * @param enrichment how many times likelier a positive row was to be sampled than a negative one
 */
public record Examples(
    int width, float[] features, boolean[] positive, int[] shots, double enrichment) {

  /** Rows that all count as shots of their own. */
  public static Examples of(int width, float[] features, boolean[] positive) {
    return new Examples(
        width, features, positive, IntStream.range(0, positive.length).toArray(), 1);
  }

  public int rows() {
    return positive.length;
  }

  public int positives() {
    return (int) IntStream.range(0, rows()).filter(row -> positive[row]).count();
  }

  /** A copy with only some of the rows. */
  public Examples keep(IntPredicate wanted) {
    int[] kept = IntStream.range(0, rows()).filter(wanted).toArray();
    Examples copy =
        new Examples(
            width,
            new float[kept.length * width],
            new boolean[kept.length],
            new int[kept.length],
            enrichment);
    for (int row = 0; row < kept.length; row++) {
      System.arraycopy(features, kept[row] * width, copy.features, row * width, width);
      copy.positive[row] = positive[kept[row]];
      copy.shots[row] = shots[kept[row]];
    }
    return copy;
  }
}
