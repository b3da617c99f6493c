package org.tokawatch.train;

import java.util.stream.IntStream;
import org.tokawatch.model.Model;
import org.tokawatch.model.OneVersusRest;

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

  /** A model with a probability for each class of the set. */
  default Model fitClasses(TrainingSet set) {
    return new OneVersusRest(
        IntStream.range(0, set.target().classes())
            .mapToObj(state -> fit(set.versusRest(state)))
            .toList());
  }

  /** The family's defaults for states, which have many more examples than disruptions do. */
  default Trainer forStates() {
    return this;
  }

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
