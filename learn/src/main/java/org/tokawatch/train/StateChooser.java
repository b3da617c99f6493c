package org.tokawatch.train;

import org.tokawatch.dataset.Shots;
import org.tokawatch.state.StateRule;

/** A {@link Chooser} for states. */
public interface StateChooser extends Trainer {

  /** What any trainer would be given in this training. */
  interface Stage {
    TrainingSet set(Trainer trainer);

    StateLesson lesson();

    /** The smoothing that a classifier would have, had it been taught this on these shots. */
    StateRule rule(Shots shots, StateLesson lesson);
  }

  Chooser.Choice choose(Stage stage);
}
