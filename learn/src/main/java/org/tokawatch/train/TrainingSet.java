package org.tokawatch.train;

import java.util.List;
import java.util.function.Consumer;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.shot.Label;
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
    Device device,
    Workers workers,
    Consumer<String> notes) {

  /** States have no warning window, and no false alarms. */
  public static TrainingSet ofStates(
      FeaturePlan plan,
      Shots shots,
      StateLesson lesson,
      long seed,
      Device device,
      Workers workers,
      Consumer<String> notes) {
    return new TrainingSet(
        plan,
        shots,
        lesson,
        new WarningWindow(0, Double.POSITIVE_INFINITY),
        0,
        seed,
        device,
        workers,
        notes);
  }

  public int width() {
    return plan.width();
  }

  /** The same shots, with one class to be told from the rest. */
  public TrainingSet versusRest(int positive) {
    return teaching(new Lesson.Versus(target, positive));
  }

  /** A part of the set, for a fit whose remarks nobody needs. */
  public TrainingSet on(Shots others, Workers workers) {
    return new TrainingSet(
        plan, others, target, window, falseAlarms, seed, device, workers, _ -> {});
  }

  /** The same shots with only some of the features, for a named member of a larger model. */
  public TrainingSet reading(int[] features, String member) {
    return new TrainingSet(
        plan.only(features),
        shots,
        target,
        window,
        falseAlarms,
        seed,
        device,
        workers.within(member),
        note -> notes.accept(member + " was " + note));
  }

  /** The same shots, with something else to learn. */
  public TrainingSet teaching(Lesson other) {
    return new TrainingSet(plan, shots, other, window, falseAlarms, seed, device, workers, notes);
  }

  /** All the rows or, above the limit, a {@link RowSample}. */
  public Examples examples(int mostRows) {
    return lagged(mostRows, 0).getFirst();
  }

  /**
   * The same rows for each lag, with the features of so many armed ticks earlier, or else of the
   * first.
   */
  public List<Examples> lagged(int mostRows, int... lags) {
    return new RowSample(this, lags).draw(mostRows);
  }

  void requireBothClasses(boolean negatives, boolean positives) {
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

  /** The threshold rests on safe shots. Where they are the fewer, their rows count for more. */
  float safeWeight() {
    int safe = shots.count(Label::isSafe);
    return Math.clamp(
        (shots.size() - safe) / (float) Math.max(1, safe), 1, target.isRareEvent() ? 4 : 1);
  }
}
