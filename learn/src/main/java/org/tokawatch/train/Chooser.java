package org.tokawatch.train;

import java.util.List;
import org.tokawatch.alarm.AlarmRule;

/** A trainer that tries others on the training shots, and hands over to the one that it picks. */
public interface Chooser extends Trainer {

  /** What any trainer would be given in this training. */
  interface Stage {
    /** It lacks the shots that are set aside for the threshold. */
    TrainingSet set(Trainer trainer);

    AlarmRule rule(Trainer trainer);
  }

  /** A trainer whose {@link #ownFeatures} are those that it was tried with. */
  interface Chosen extends Trainer {}

  /** The trainer to fit with, and notes that say why. */
  record Choice(Trainer trainer, List<String> reasons) {}

  Choice choose(Stage stage);
}
