package org.tokawatch.feature;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Everything between raw samples and a model's input. {@link FeatureStream} runs it.
 *
 * @param offline whether each feature is also computed backwards in time, from the end of the shot,
 *     which no stream can do
 */
public record FeaturePlan(
    Sampling sampling,
    List<Derived> derived,
    List<Feature> features,
    Scaling scaling,
    boolean offline) {
  public FeaturePlan(
      Sampling sampling, List<Derived> derived, List<Feature> features, Scaling scaling) {
    this(sampling, derived, features, scaling, false);
  }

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

  /** How many numbers a model sees. */
  public int width() {
    return (offline ? 2 : 1) * features.size();
  }

  /** The same plan, without the features that look ahead. */
  public FeaturePlan live() {
    return scaled(scaling);
  }

  public FeaturePlan mirrored() {
    return new FeaturePlan(sampling, derived, features, scaling, true);
  }

  /** A live plan of the same features, with this scaling. */
  public FeaturePlan scaled(Scaling scaling) {
    return new FeaturePlan(sampling, derived, features, scaling);
  }

  /** The plan for some of the features, with only the inputs that they and the arming need. */
  public FeaturePlan only(int... chosen) {
    List<Feature> used = Arrays.stream(chosen).mapToObj(features::get).toList();
    Set<String> needed =
        used.stream().map(Feature::signal).collect(Collectors.toCollection(HashSet::new));
    List<Derived> kept = derived.stream().filter(ratio -> needed.contains(ratio.name())).toList();
    kept.forEach(ratio -> needed.addAll(ratio.needs()));
    sampling.arming().ifPresent(arming -> needed.add(arming.signal()));
    List<Input> inputs =
        sampling.inputs().stream().filter(input -> needed.contains(input.name())).toList();
    return new FeaturePlan(sampling.with(inputs), kept, used, scaling.only(chosen), offline);
  }

  /** Where a model finds the numbers of {@link #only} these features, in that plan's order. */
  public int[] placesOf(int... chosen) {
    return IntStream.range(0, offline ? 2 : 1)
        .flatMap(half -> Arrays.stream(chosen).map(place -> half * features.size() + place))
        .toArray();
  }

  /** Whether the input is a light signal, which may then have any gain. */
  public boolean takesLogarithmOf(Input input) {
    return derived.contains(Derived.logarithm(input.name()));
  }
}
