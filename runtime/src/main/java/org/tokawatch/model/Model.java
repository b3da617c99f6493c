package org.tokawatch.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * Fitted weights that turn features into a risk. A model is immutable, and threads may share it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = TreeEnsemble.class, name = "trees"),
  @JsonSubTypes.Type(value = RbfSvm.class, name = "svm"),
  @JsonSubTypes.Type(value = Network.class, name = "network"),
  @JsonSubTypes.Type(value = Tiered.class, name = "tiered"),
  @JsonSubTypes.Type(value = Ensemble.class, name = "ensemble"),
  @JsonSubTypes.Type(value = Blend.class, name = "blend"),
  @JsonSubTypes.Type(value = OneVersusRest.class, name = "one-versus-rest"),
  @JsonSubTypes.Type(value = Equation.class, name = "equation"),
  @JsonSubTypes.Type(value = OneFeature.class, name = "one-feature")
})
public sealed interface Model
    permits TreeEnsemble,
        RbfSvm,
        Network,
        Tiered,
        Ensemble,
        Blend,
        OneVersusRest,
        Equation,
        OneFeature {

  /** How many features it reads. */
  int width();

  /** How many classes it gives a probability for; 1 for a model that gives a risk. */
  default int outputs() {
    return 1;
  }

  /** The models inside it. */
  default List<Model> members() {
    return List.of();
  }

  /** Whether it needs later ticks too. It then has no {@link #runner}, only a {@link #replay}. */
  default boolean looksAhead() {
    return members().stream().anyMatch(Model::looksAhead);
  }

  /** The probabilities at all the armed ticks of a shot, [tick][output], from their features. */
  default float[][] replay(List<float[]> ticks) {
    Runner runner = runner();
    float[][] answers = new float[ticks.size()][outputs()];
    for (int tick = 0; tick < answers.length; tick++) {
      runner.probabilities(ticks.get(tick), answers[tick]);
    }
    return answers;
  }

  /** New working memory and state, for one thread. */
  Runner runner();

  /** Runs a model over the armed ticks of a shot, in order, without allocating. */
  @FunctionalInterface
  interface Runner {
    /** The risk, from 0 to 1. Missing features are NaN, and the array is left as it is. */
    float risk(float[] features);

    /** In place of {@link #risk}, writes a number for each of the {@link Model#outputs}. */
    default void probabilities(float[] features, float[] out) {
      out[0] = risk(features);
    }

    /**
     * Whether the next call of {@link #risk} reads the features. If not, they need not be computed.
     */
    default boolean readsNext() {
      return true;
    }

    /** Forgets earlier ticks. */
    default void reset() {}
  }
}
