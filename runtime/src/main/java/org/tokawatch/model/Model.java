package org.tokawatch.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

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
  @JsonSubTypes.Type(value = OneFeature.class, name = "one-feature")
})
public sealed interface Model permits TreeEnsemble, RbfSvm, Network, Tiered, Ensemble, OneFeature {

  /** How many features it reads. */
  int width();

  /** New working memory and state, for one thread. */
  Runner runner();

  /** Runs a model over the armed ticks of a shot, in order, without allocating. */
  @FunctionalInterface
  interface Runner {
    /** The risk, from 0 to 1. Missing features are NaN, and the array is left as it is. */
    float risk(float[] features);

    /** Forgets earlier ticks. */
    default void reset() {}
  }
}
