package org.tokawatch.train;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Scaling;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/**
 * The shots that a {@link Trainer} learns from, with the features and the target already chosen.
 *
 * @param notes takes remarks for the user
 */
public record TrainingSet(
    FeaturePlan plan,
    Shots shots,
    Lesson target,
    WarningWindow window,
    double falseAlarms,
    long seed,
    Workers workers,
    Consumer<String> notes) {

  /** The most feature values in a sample of rows, however many rows a trainer asks for. */
  private static final int MOST_VALUES = 40_000_000;

  /** The same for whole shots, which networks read in place and do not copy. */
  private static final int MOST_IN_SERIES = 300_000_000;

  /**
   * Beyond this many rows, or a quarter of what the trainer allows, quiet ones are thinned out.
   * Bins are cut at quantiles, and would otherwise be too coarse in the tails, where the precursors
   * are.
   */
  private static final int ALWAYS_WHOLE = 50_000;

  private static final int ROWS_A_POSITIVE = 6;

  /** States have no warning window, and no false alarms. */
  public static TrainingSet ofStates(
      FeaturePlan plan,
      Shots shots,
      StateLesson lesson,
      long seed,
      Workers workers,
      Consumer<String> notes) {
    return new TrainingSet(
        plan,
        shots,
        lesson,
        new WarningWindow(0, Double.POSITIVE_INFINITY),
        0,
        seed,
        workers,
        notes);
  }

  public int width() {
    return plan.width();
  }

  /** The same shots, with one class to be told from the rest. */
  public TrainingSet versusRest(int positive) {
    return new TrainingSet(
        plan,
        shots,
        new Lesson.Versus(target, positive),
        window,
        falseAlarms,
        seed,
        workers,
        notes);
  }

  /** A part of the set, for a fit whose remarks nobody needs. */
  public TrainingSet on(Shots others, Workers workers) {
    return new TrainingSet(plan, others, target, window, falseAlarms, seed, workers, _ -> {});
  }

  /**
   * All the rows or, above the limit, a seeded sample that is spread evenly through the shots. The
   * rarer class is kept whole until it fills half of the sample.
   */
  public Examples examples(int mostRows) {

    long[][] before = countRows();
    long[] totals = before[shots.size()];
    requireBothClasses(totals[0] > 0, totals[1] > 0);
    long limit = Math.min(mostRows, MOST_VALUES / width());
    if (target.isRareEvent()) {
      limit =
          Math.min(
              limit, Math.max(Math.max(ALWAYS_WHOLE, mostRows / 4), ROWS_A_POSITIVE * totals[1]));
    }
    // Classes of state keep their proportions, so that their probabilities can be compared.
    long share =
        target.isRareEvent() ? limit / 2 : Math.ceilDiv(limit * totals[1], totals[0] + totals[1]);
    long positives = Math.min(totals[1], Math.max(share, limit - totals[0]));
    long negatives = Math.min(totals[0], limit - positives);
    SplittableRandom random = Seeds.random(seed, 0);
    Stride[] strides = {
      new Stride(negatives, totals[0], random.nextLong(totals[0])),
      new Stride(positives, totals[1], random.nextLong(totals[1]))
    };
    int rows = (int) (positives + negatives);
    if (rows < totals[0] + totals[1]) {
      notes.accept(
          "fitted on a seeded sample of %s out of %s%s."
              .formatted(
                  Text.count(rows, "row"),
                  Text.count(totals[0] + totals[1], "row"),
                  target.isRareEvent()
                      ? ", with "
                          + Text.percent(positives / (double) totals[1])
                          + " of those that precede a disruption"
                      : ""));
    }
    Examples examples =
        Examples.blank(
            width(), rows, (positives / (double) totals[1]) / (negatives / (double) totals[0]));
    float safeWeight = safeWeight();
    Runnable counter = workers.progress().counter("computing features", shots.size());
    workers.forEach(
        shots.size(),
        index -> {
          fill(examples, index, before[index].clone(), strides, safeWeight);
          counter.run();
        });
    return examples;
  }

  private void requireBothClasses(boolean negatives, boolean positives) {
    if (!(negatives && positives) && !target.isRareEvent()) {
      throw new BadInputException(
          "A state is in too few of the shots in "
              + shots.name()
              + " for this model. Label it in more shots, or use boosting.");
    }
    if (!positives) {
      throw new BadInputException(
          "No armed tick in %s falls %s before a disruption. Widen --warning, or check the labels and the current."
              .formatted(shots.name(), window));
    }
    if (!negatives) {
      throw new BadInputException(
          "Every tick in %s is within %s of a disruption, so there is nothing to tell them from. Shorten --warning."
              .formatted(shots.name(), Durations.format(window.max())));
    }
  }

  /**
   * The shots that have something to teach, tick by tick. Above the limit each is cut to a stretch:
   * the last of a disruptive shot, and a seeded one of any other.
   */
  public List<Series> series() {
    int most = Math.max(100, MOST_IN_SERIES / width() / shots.size());
    float safeWeight = safeWeight();
    List<Series> all =
        workers
            .map(
                "computing features",
                shots.ids(),
                id -> {
                  Series whole = Series.of(plan, shots.load(id), target, safeWeight);
                  int spare = whole.ticks() - most;
                  int from =
                      spare <= 0 || (target.isRareEvent() && !shots.label(id).isSafe())
                          ? spare
                          : Seeds.random(seed, id.number()).nextInt(spare);
                  return spare <= 0 ? whole : whole.part(from, from + most);
                })
            .stream()
            .filter(
                series ->
                    IntStream.range(0, target.classes())
                        .anyMatch(label -> series.weightOf(label) > 0))
            .toList();
    requireBothClasses(
        all.stream().anyMatch(series -> series.weightOf(0) > 0),
        all.stream().anyMatch(series -> series.weightOf(1) > 0));
    if (all.stream().anyMatch(series -> series.ticks() == most)) {
      notes.accept(
          "fitted on at most "
              + Text.count(most, "tick")
              + " of each shot"
              + (target.isRareEvent() ? ", with all those that precede a disruption." : "."));
    }
    return all;
  }

  /** The threshold rests on safe shots. Where they are the fewer, their rows count for more. */
  private float safeWeight() {
    int safe = shots.where(Label::isSafe).size();
    return Math.clamp(
        (shots.size() - safe) / (float) Math.max(1, safe), 1, target.isRareEvent() ? 4 : 1);
  }

  /** Picks {@code kept} of {@code total} rows at even intervals from a random start. */
  private record Stride(long kept, long total, long offset) {
    int keptAmongFirst(long rows) {
      return (int) ((rows * kept + offset) / total);
    }
  }

  /** For each shot, and for the end, how many negative and positive rows come before it. */
  private long[][] countRows() {
    FeaturePlan bare = new FeaturePlan(plan.sampling(), List.of(), List.of(), Scaling.none(0));
    List<long[]> counts =
        workers.map(
            "counting rows",
            shots.ids(),
            id -> {
              long[] byClass = new long[3]; // skipped, negative, positive
              Shot shot = shots.load(id);
              DoubleToIntFunction classAt = target.of(shot);
              ArmedTicks.visit(bare, shot, (time, _) -> byClass[1 + classAt.applyAsInt(time)]++);
              return Arrays.copyOfRange(byClass, 1, 3);
            });
    long[][] before = new long[counts.size() + 1][2];
    for (int shot = 0; shot < counts.size(); shot++) {
      before[shot + 1][0] = before[shot][0] + counts.get(shot)[0];
      before[shot + 1][1] = before[shot][1] + counts.get(shot)[1];
    }
    return before;
  }

  private void fill(Examples examples, int index, long[] seen, Stride[] strides, float safeWeight) {
    Shot shot = shots.load(shots.ids().get(index));
    DoubleToIntFunction classAt = target.of(shot);
    ArmedTicks.visit(
        plan,
        shot,
        (time, features) -> {
          int slot = classAt.applyAsInt(time);
          if (slot == Lesson.SKIPPED) {
            return;
          }
          int row = strides[0].keptAmongFirst(seen[0]) + strides[1].keptAmongFirst(seen[1]);

          if (strides[slot].keptAmongFirst(seen[slot])
              < strides[slot].keptAmongFirst(++seen[slot])) {
            System.arraycopy(features.get(), 0, examples.features(), row * width(), width());
            examples.positive()[row] = slot == 1;
            examples.weights()[row] = shot.label().isSafe() ? safeWeight : 1;
            examples.shots()[row] = index;
          }
        });
  }
}
