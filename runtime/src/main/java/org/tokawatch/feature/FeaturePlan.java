package org.tokawatch.feature;

import java.util.List;
import java.util.stream.Stream;

/** Everything between raw samples and a model's input. {@link FeatureStream} runs it. */
public record FeaturePlan(
    Sampling sampling, List<Derived> derived, List<Feature> features, Scaling scaling) {

  public FeaturePlan {
    derived = List.copyOf(derived);
    features = List.copyOf(features);
    if (scaling.centres().length != features.size()
        || scaling.spreads().length != features.size()) {
      throw new IllegalArgumentException(
          "the scaling does not have " + features.size() + " features");
    }
  }

  /** The inputs, then the derived signals. */
  public List<String> signals() {
    return Stream.concat(sampling.names().stream(), derived.stream().map(Derived::name)).toList();
  }

  public FeaturePlan scaled(Scaling scaling) {
    return new FeaturePlan(sampling, derived, features, scaling);
  }
}
