package org.tokawatch.train;

import org.tokawatch.model.Model;

/**
 * A model family with its settings. Each is a record, whose components are what {@code --set}
 * changes. The same set gives the same model, whatever the number of threads.
 */
public interface Trainer {

  /** The name on the command line. */
  String family();

  /** The features that suit this family. */
  FeatureSet features();

  Model fit(TrainingSet set);

  /**
   * Whether the model is a plain rule. A rule is too simple to overfit, so its threshold can be
   * chosen on the shots that it was fitted on.
   */
  default boolean isRule() {
    return false;
  }

  /** Whether its risk is smoothed by default. */
  default boolean isJumpy() {
    return !isRule();
  }
}
