package org.tokawatch.train;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tokawatch.alarm.Response;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.work.Workers;

/**
 * Chooses a predictor's threshold. The reserved safe shots give the lowest that keeps the budget. A
 * higher one keeps it too, and is taken where it turns premature alarms into timely ones on
 * out-of-fold disruptions.
 *
 * @param fit makes a predictor from a part of the set
 * @param isRule whether the model is too simple to need folds
 */
record Calibration(
    TrainingSet set,
    Shots reserved,
    Function<TrainingSet, Predictor> fit,
    boolean isRule,
    Points points,
    Consumer<String> notes) {
  private static final int FOLDS = 4;

  /**
   * In log-odds. The shot that sets the threshold must stay under it in an export too, which rounds
   * otherwise.
   */
  private static final float MARGIN = 5e-4f;

  /** No more folds are fitted once they have tested this many disruptions. */
  private static final int ENOUGH_DISRUPTIONS = 80;

  float threshold(Predictor fitted) {
    Sweep trial = isRule ? sweep(fitted, set.shots()) : outOfFold();
    Sweep safe = reserved.size() > 0 ? sweep(fitted, reserved) : trial;
    notes.accept(
        ThresholdNotes.chosen(safe.safeShots(), set.falseAlarms(), reserved.size() > 0, isRule));
    return choose(safe, trial, set.falseAlarms(), points);
  }

  /** The rule itself: the safe shots of one sweep set the floor, and the other may raise it. */
  static float choose(Sweep safe, Sweep trial, double falseAlarms, Points points) {
    float lowest = safe.lowestWithin(falseAlarms);
    float margin = lowest > 0 && lowest < 1 ? MARGIN * lowest * (1 - lowest) : 0;
    return Math.clamp(trial.bestFrom(lowest + margin, points), 0, 2);
  }

  private Sweep sweep(Predictor predictor, Shots shots) {
    return Scorer.of(predictor).sweep(shots, set.window(), set.workers());
  }

  /** Folds are blocks of each class, the latest first, so that every fit has both classes. */
  private Sweep outOfFold() {
    Shots disruptive = set.shots().where(Label::isDisruptive);
    Shots safe = set.shots().where(Label::isSafe);
    boolean needsSafeShots = (reserved.size() == 0 || points.quiet() > 0) && safe.size() > 0;
    int folds = Math.min(FOLDS, disruptive.size());
    List<Response> disruptions = new ArrayList<>();
    List<Response> safeShots = new ArrayList<>();
    for (int fold = folds - 1;
        fold >= 0 && (needsSafeShots || disruptions.size() < ENOUGH_DISRUPTIONS);
        fold--) {
      Shots heldDisruptive = disruptive.blockOfEachClass(fold, folds);
      Shots heldSafe = safe.blockOfEachClass(fold, folds);
      Workers inFold = set.workers().within("threshold, fit " + (folds - fold));
      Scorer scorer =
          Scorer.of(
              fit.apply(set.on(set.shots().without(heldDisruptive).without(heldSafe), inFold)));
      disruptions.addAll(scorer.responses(heldDisruptive, set.window(), inFold));
      if (needsSafeShots) {
        safeShots.addAll(scorer.responses(heldSafe, set.window(), inFold));
      }
    }
    return new Sweep(disruptions, safeShots);
  }
}
