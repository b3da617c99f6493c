package org.tokawatch.train;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.kernel.Floats;
import org.tokawatch.shot.Shot;
import org.tokawatch.state.StateRule;
import org.tokawatch.work.Workers;

/**
 * How often each state occurs, and follows another, in the training shots.
 *
 * @param pairs [from][to]: ticks of one class that are followed by a tick of another, or the same
 * @param byPosition [stretch][class]: rows, by how far they are from the start of their shot
 * @param stretch the rows in each of those
 */
record StateCounts(StateLesson lesson, long[][] pairs, long[][] byPosition, int stretch) {
  private static final int STRETCHES = 100;

  static StateCounts of(Shots shots, StateLesson lesson, double step, Workers workers) {
    int classes = lesson.classes();
    int longest =
        workers.map("counting states", shots.ids(), id -> shots.load(id).times().length).stream()
            .max(Integer::compare)
            .orElse(1);
    StateCounts counts =
        new StateCounts(
            lesson,
            new long[classes][classes],
            new long[STRETCHES][classes],
            Math.ceilDiv(longest, STRETCHES));
    shots.ids().forEach(id -> counts.add(shots.load(id), step));
    List<String> untaught =
        IntStream.range(0, classes)
            .filter(state -> counts.ticks(state) == 0)
            .mapToObj(lesson.names()::get)
            .toList();
    if (untaught.size() == classes && lesson.horizon() > 0) {
      throw new BadInputException(
          "The horizon, %s, is longer than the labelled part of every shot in %s. Shorten --horizon."
              .formatted(Durations.format(lesson.horizon()), shots.name()));
    }
    if (classes < 2) {
      throw new BadInputException(
          "Every labelled sample in %s is '%s', so there is nothing to tell it from. Label another state too."
              .formatted(shots.name(), lesson.names().getFirst()));
    }
    if (!untaught.isEmpty()) {
      throw new BadInputException(
          "%s has nothing to learn the state %s from: it is too brief, or comes only within the horizon of a shot's start. Label more of it, or clear its labels."
              .formatted(shots.name(), Text.some(untaught)));
    }
    return counts;
  }

  private void add(Shot shot, double step) {
    DoubleToIntFunction classAt = lesson.of(shot);
    double[] times = shot.times();
    for (int row = 0; row < times.length; row++) {
      int now = classAt.applyAsInt(times[row]);
      int next = classAt.applyAsInt(times[row] + step);
      if (now != Lesson.SKIPPED) {
        byPosition[row / stretch][now]++;
        pairs[now][next == Lesson.SKIPPED ? now : next]++;
      }
    }
  }

  /** A class this rare is often a slip of the pen. */
  List<String> doubts() {
    long all = IntStream.range(0, pairs.length).mapToLong(this::ticks).sum();
    return IntStream.range(0, pairs.length)
        .filter(state -> ticks(state) < all / 1000)
        .mapToObj(
            state ->
                "The state '%s' has only %s. If it is misspelt, correct it."
                    .formatted(lesson.names().get(state), Text.count(ticks(state), "sample")))
        .toList();
  }

  private long ticks(int state) {
    return Arrays.stream(pairs[state]).sum();
  }

  /**
   * The transitions are mixed with the priors. A model's features already hold the past, so
   * trusting them fully would count it twice, and make every change late.
   */
  StateRule rule(double classWeight, double stickiness) {
    int classes = pairs.length;
    float[] priors = new float[classes];
    IntStream.range(0, classes).forEach(state -> priors[state] = ticks(state));
    Floats.normalise(priors);
    float[] transitions = new float[classes * classes];
    for (int from = 0; from < classes; from++) {
      for (int to = 0; to < classes; to++) {
        transitions[from * classes + to] =
            (float)
                (stickiness * (pairs[from][to] + 1.0 / classes) / (ticks(from) + 1)
                    + (1 - stickiness) * priors[to]);
      }
    }
    return new StateRule(lesson.names(), priors, transitions, classWeight);
  }

  int[] commonestByPosition() {
    return Arrays.stream(byPosition)
        .mapToInt(
            rows ->
                IntStream.range(0, rows.length)
                    .boxed()
                    .max(
                        Comparator.<Integer>comparingLong(state -> rows[state])
                            .thenComparingLong(this::ticks))
                    .orElseThrow())
        .toArray();
  }
}
