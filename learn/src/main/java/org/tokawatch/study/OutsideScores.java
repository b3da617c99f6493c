package org.tokawatch.study;

import java.util.function.Consumer;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.shot.Label;
import org.tokawatch.train.Training;

/** Finds the fairest threshold that there is for another tool's scores. */
record OutsideScores(String name, ScoreFile file, Training training, Consumer<String> notes) {
  /** The tool's own threshold, else one from the training shots, else one with hindsight. */
  Contender contender(Shots train, Shots test) {
    return at(file.ownThreshold().orElseGet(() -> chosen(train.without(test), test)), test);
  }

  Contender at(float threshold, Shots test) {
    notes.accept(
        "Tokawatch cannot tell whether "
            + name
            + " was fitted on the test shots, or looks ahead in time.");
    Shots absent = test.keep(id -> !file.has(id));
    if (absent.size() > 0) {
      notes.accept(
          "%s has no scores for %s, which count as never armed, and so as missed or unjudged: %s. A shot in which a trip stayed quiet needs a row with alarm 0."
              .formatted(name, Text.count(absent.size(), "test shot"), Text.some(absent.ids())));
    }
    return new Contender(name, false, file.scorer(threshold));
  }

  private float chosen(Shots train, Shots test) {
    Provenance.Goal goal = training.goal();
    ScoreFile earlier = file.matching(train);
    Shots scored = train.keep(earlier::has);
    boolean hindsight = scored.count(Label::isDisruptive) == 0;
    Sweep sweep =
        (hindsight ? file : earlier)
            .scorer(0)
            .sweep(hindsight ? test : scored, goal.window(), training.workers());
    notes.accept(
        hindsight
            ? "The threshold for "
                + name
                + " was chosen on the test shots, so its rates are optimistic. A threshold fixed beforehand gives fair ones."
            : "The threshold for "
                + name
                + " was chosen on the training shots, as the models' were.");
    return hindsight
        ? sweep.best(goal.falseAlarms()).threshold()
        : sweep.bestFrom(sweep.lowestWithin(goal.falseAlarms()), Points.ON_TIME);
  }
}
