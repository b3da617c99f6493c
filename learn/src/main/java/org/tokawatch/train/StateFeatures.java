package org.tokawatch.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
import org.tokawatch.feature.Statistic;
import org.tokawatch.shot.Catalogue;

/**
 * Features for telling states, on time scales from one tick to a thousand. A light signal enters
 * only by differences of its logarithm, so the detector's gain does not matter.
 */
final class StateFeatures {
  private final List<Feature> features = new ArrayList<>();

  private StateFeatures() {}

  static FeaturePlan plan(Survey survey, FeatureSet set) {
    StateFeatures chosen = new StateFeatures();
    List<Derived> derived = new ArrayList<>(survey.ratios());
    for (String signal : survey.modelled()) {
      if (set != FeatureSet.VALUES
          && Catalogue.find(signal).map(Catalogue.Entry::light).orElse(false)) {
        derived.add(Derived.logarithm(signal));
        chosen.addLight(
            derived.getLast().name(), set != FeatureSet.COMPACT && set != FeatureSet.BROAD);
      } else {
        chosen.features.addAll(
            set.of(List.of(signal), survey.patchy(), 256).stream()
                .filter(feature -> feature.statistic() != Statistic.SHARE_OF_PEAK)
                .toList());
      }
    }
    Sampling sampling = survey.sampling();
    // Nothing is armed, so the current is read only if it is learned from.
    List<Input> inputs =
        sampling.inputs().stream()
            .filter(
                input ->
                    survey.modelled().contains(input.name())
                        || derived.stream().anyMatch(each -> each.needs().contains(input.name())))
            .toList();
    return new FeaturePlan(
        new Sampling(
            sampling.step(), sampling.longestGap(), inputs, Optional.empty(), List.of(), true),
        derived,
        chosen.features,
        Scaling.none(chosen.features.size()));
  }

  private void addLight(String signal, boolean rich) {
    add(
        signal,
        Statistic.DIFFERENCE,
        rich ? new int[] {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64} : new int[] {1, 4});
    add(
        signal,
        Statistic.DEVIATION,
        rich ? new int[] {4, 8, 16, 32, 64, 128, 256, 512, 1024} : new int[] {16, 64, 256, 1024});
    add(
        signal,
        Statistic.SPREAD,
        rich ? new int[] {4, 8, 16, 32, 64, 128, 256, 1024} : new int[] {8, 64, 256});
    for (Statistic extreme : List.of(Statistic.ABOVE_LOWEST, Statistic.BELOW_HIGHEST)) {
      add(signal, extreme, rich ? new int[] {8, 16, 32, 64, 128, 512} : new int[] {32, 256});
    }
    for (Statistic burst :
        List.of(
            Statistic.BURST_RATE,
            Statistic.BURST_SIZE,
            Statistic.BURST_AGE,
            Statistic.ABOVE_BASELINE)) {
      add(signal, burst, rich ? new int[] {64, 256} : new int[] {128});
    }
  }

  private void add(String signal, Statistic statistic, int[] windows) {
    Arrays.stream(windows).forEach(ticks -> features.add(new Feature(signal, statistic, ticks)));
  }
}
