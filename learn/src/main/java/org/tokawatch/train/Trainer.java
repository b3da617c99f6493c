package org.tokawatch.train;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.feature.Feature;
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

  /**
   * Features of its own design, used unless the user asks for a set; empty for {@link #features}.
   */
  default List<Feature> ownFeatures(List<String> signals) {
    return List.of();
  }

  /** The seconds between ticks, unless the user gives them. */
  default double step(Timing timing, WarningWindow window) {
    return timing.step(window);
  }

  /** The same, with the settings that follow from the machine's pace filled in. */
  default Trainer pacedBy(Timing timing, double step) {
    return this;
  }

  /** The same with a setting, such as {@code boosting.trees}, for any such family inside it. */
  default Trainer adjusting(String key, String value) {
    return this;
  }

  /** What a predictor records of it. */
  default Map<String, String> settings() {
    return Settings.of(this);
  }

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

  /** Whether it may fit a network, and so has a use for the set's {@link Device}. */
  default boolean fitsNetworks() {
    return false;
  }

  /** Whether it takes a value outside a signal's valid range as it is, and not as missing. */
  default boolean takesAnyValue() {
    return false;
  }

  /** Whether its risk is smoothed by default. */
  default boolean isJumpy() {
    return !isRule();
  }
}
