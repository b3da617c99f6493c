package org.tokawatch.train;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows of features with their classes.
 *
 * @param features [row][width]; NaN where missing
 * @param positive whether a disruption is near
 * @param weights how much each row counts; 1 for most
 * @param shots for each row, the place of its shot in the list, which never falls
 * @param enrichment how many times likelier a positive row was to be sampled than a negative one
 */
public record Examples(
    int width,
    float[] features,
    boolean[] positive,
    float[] weights,
    int[] shots,
    double enrichment) {
  static Examples blank(int width, int rows, double enrichment) {
    return new Examples(
        width,
        new float[rows * width],
        new boolean[rows],
        new float[rows],
        new int[rows],
        enrichment);
  }

  /** Rows that all count as shots of their own. */
  public static Examples of(int width, float[] features, boolean[] positive) {
    float[] weights = new float[positive.length];
    Arrays.fill(weights, 1);
    return new Examples(
        width, features, positive, weights, IntStream.range(0, positive.length).toArray(), 1);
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
    Examples copy = blank(width, kept.length, enrichment);
    for (int row = 0; row < kept.length; row++) {
      System.arraycopy(features, kept[row] * width, copy.features, row * width, width);
      copy.positive[row] = positive[kept[row]];
      copy.weights[row] = weights[kept[row]];
      copy.shots[row] = shots[kept[row]];
    }
    return copy;
  }

  /** The same rows, with only some of the features. */
  public Examples columns(int[] kept) {
    float[] values = new float[rows() * kept.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = features[i / kept.length * width + kept[i % kept.length]];
    }
    return new Examples(kept.length, values, positive, weights, shots, enrichment);
  }

  public boolean hasBothClassesIn(IntPredicate part) {
    return IntStream.range(0, rows()).filter(part).mapToObj(row -> positive[row]).distinct().count()
        == 2;
  }

  /**
   * Which places in the list of shots are in one of two halves. Those with positive rows, and the
   * others, are each dealt out in runs, as neighbours are near repeats.
   */
  public IntPredicate firstHalfOfShots() {
    BitSet withPositives = new BitSet();
    IntStream.range(0, rows())
        .filter(row -> positive[row])
        .forEach(row -> withPositives.set(shots[row]));
    BitSet first = new BitSet();
    for (List<Integer> kind :
        Arrays.stream(shots)
            .distinct()
            .boxed()
            .collect(Collectors.partitioningBy(withPositives::get))
            .values()) {
      IntStream.range(0, kind.size())
          .forEach(i -> first.set(kind.get(i), i / Math.ceilDiv(kind.size(), 8) % 2 == 0));
    }
    return first::get;
  }
}
