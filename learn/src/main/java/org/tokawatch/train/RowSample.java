package org.tokawatch.train;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/**
 * Draws rows from a {@link TrainingSet}: all of them or, above a limit, a seeded sample that is
 * spread evenly through the shots. The rarer class is kept whole until it fills half of the sample.
 */
final class RowSample {
  /** The most feature values in a sample, however many rows a trainer asks for. */
  private static final int MOST_VALUES = 40_000_000;

  /**
   * Beyond this many rows, or a quarter of what the trainer allows, quiet ones are thinned out.
   * Bins are cut at quantiles, and would otherwise be too coarse in the tails, where the precursors
   * are.
   */
  private static final int ALWAYS_WHOLE = 50_000;

  private static final int ROWS_A_POSITIVE = 6;

  /** Picks {@code kept} of {@code total} rows at even intervals from a random start. */
  private record Stride(long kept, long total, long offset) {
    int keptAmongFirst(long rows) {
      return (int) ((rows * kept + offset) / total);
    }
  }

  private final TrainingSet set;
  private final int[] lags;
  private final List<Syllabus> classes;
  private final long[][] before; // [shot, then the end][class]: the rows that come before it

  RowSample(TrainingSet set, int[] lags) {
    this.set = set;
    this.lags = lags;
    classes = set.workers().map("counting rows", set.shots().ids(), this::classesOf);
    before = new long[classes.size() + 1][2];
    for (int shot = 0; shot < classes.size(); shot++) {
      for (int taught = 0; taught < 2; taught++) {
        before[shot + 1][taught] = before[shot][taught] + classes.get(shot).ticksOf(taught);
      }
    }
  }

  private Syllabus classesOf(ShotId id) {
    Shot shot = set.shots().load(id);
    DoubleToIntFunction classAt = set.target().of(shot);
    Syllabus taught = new Syllabus();
    ArmedTicks.times(set.plan().sampling(), shot, time -> taught.add(classAt.applyAsInt(time)));
    return taught;
  }

  /** The same rows for each lag. */
  List<Examples> draw(int mostRows) {
    long[] totals = before[classes.size()];
    set.requireBothClasses(totals[0] > 0, totals[1] > 0);
    boolean rare = set.target().isRareEvent();
    long limit = Math.min(mostRows, MOST_VALUES / set.width() / lags.length);
    if (rare) {
      limit =
          Math.min(
              limit, Math.max(Math.max(ALWAYS_WHOLE, mostRows / 4), ROWS_A_POSITIVE * totals[1]));
    }
    // Classes of state keep their proportions, so that their probabilities can be compared.
    long share = rare ? limit / 2 : Math.ceilDiv(limit * totals[1], totals[0] + totals[1]);
    long positives = Math.min(totals[1], Math.max(share, limit - totals[0]));
    long negatives = Math.min(totals[0], limit - positives);
    SplittableRandom random = Seeds.random(set.seed(), 0);
    Stride[] strides = {
      new Stride(negatives, totals[0], random.nextLong(totals[0])),
      new Stride(positives, totals[1], random.nextLong(totals[1]))
    };
    int rows = (int) (positives + negatives);
    if (rows < totals[0] + totals[1]) {
      set.notes()
          .accept(
              "fitted on a seeded sample of %s out of %s%s."
                  .formatted(
                      Text.count(rows, "row"),
                      Text.count(totals[0] + totals[1], "row"),
                      rare
                          ? ", with "
                              + Text.percent(positives / (double) totals[1])
                              + " of those that precede a disruption"
                          : ""));
    }
    double enrichment = (positives / (double) totals[1]) / (negatives / (double) totals[0]);
    List<Examples> lagged =
        Stream.generate(() -> Examples.blank(set.width(), rows, enrichment))
            .limit(lags.length)
            .toList();
    float safeWeight = set.safeWeight();
    Runnable counter = set.workers().progress().counter("computing features", classes.size());
    set.workers()
        .forEach(
            classes.size(),
            shot -> {
              fill(lagged, shot, strides, safeWeight);
              counter.run();
            });
    return lagged;
  }

  private void fill(List<Examples> lagged, int index, Stride[] strides, float safeWeight) {
    byte[] taught = classes.get(index).classes(0, classes.get(index).ticks());
    long[] seen = before[index].clone();
    int firstRow = strides[0].keptAmongFirst(seen[0]) + strides[1].keptAmongFirst(seen[1]);
    int[] chosen =
        IntStream.range(0, taught.length)
            .filter(
                tick -> {
                  int slot = taught[tick];
                  return slot != Lesson.SKIPPED
                      && strides[slot].keptAmongFirst(seen[slot])
                          < strides[slot].keptAmongFirst(++seen[slot]);
                })
            .toArray();
    if (chosen.length == 0) {
      return;
    }
    Shot shot = set.shots().load(set.shots().ids().get(index));
    int width = set.width();
    int[] done = new int[lags.length];
    int[] tick = {0};
    ArmedTicks.visit(
        set.plan(),
        shot,
        (_, features) -> {
          for (int lag = 0; lag < lags.length; lag++) {
            for (;
                done[lag] < chosen.length && chosen[done[lag]] - lags[lag] <= tick[0];
                done[lag]++) {
              Examples examples = lagged.get(lag);
              int row = firstRow + done[lag];
              System.arraycopy(features.get(), 0, examples.features(), row * width, width);
              examples.positive()[row] = taught[chosen[done[lag]]] == 1;
              examples.weights()[row] = shot.label().isSafe() ? safeWeight : 1;
              examples.shots()[row] = index;
            }
          }
          tick[0]++;
        });
  }
}
