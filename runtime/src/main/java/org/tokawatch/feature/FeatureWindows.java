package org.tokawatch.feature;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps each signal's recent past, and computes a plan's features from it. */
final class FeatureWindows {
  private final Expression[] formulas;
  private final History history;
  private final float[] peaks;
  private final RollingMoments[] moments;
  private final Watch[] watches;
  private final Group[] groups;
  private final Scaling scaling;
  private final float[] features;

  /** The features that share a statistic and a window: which signals, and where they go. */
  private record Group(
      Statistic statistic,
      int ticks,
      int[] signals,
      int[] slots,
      @Nullable RollingMoments moments,
      @Nullable Spectrum spectrum,
      Bursts[] bursts) {}

  /** The bursts of one signal, on one time scale. */
  private record Watch(int signal, Bursts bursts) {}

  FeatureWindows(FeaturePlan plan) {
    List<String> names = plan.signals();
    List<Feature> all = plan.features();
    formulas =
        plan.derived().stream()
            .map(derived -> Expression.parse(derived.formula(), plan.sampling().names()))
            .toArray(Expression[]::new);
    history = new History(all.stream().mapToInt(Feature::ticks).max().orElse(0), names.size());
    peaks = new float[names.size()];
    scaling = plan.scaling();
    features = new float[all.size()];

    Map<Feature, List<Integer>> slotsByKind = new LinkedHashMap<>();
    for (int slot = 0; slot < all.size(); slot++) {
      Feature kind = new Feature("", all.get(slot).statistic(), all.get(slot).ticks());
      slotsByKind.computeIfAbsent(kind, _ -> new ArrayList<>()).add(slot);
    }
    Map<Integer, RollingMoments> momentsByTicks = new TreeMap<>();
    Map<Feature, Watch> watchesByKind = new LinkedHashMap<>();
    Function<Feature, Watch> watchOf =
        key -> new Watch(indexOf(key.signal(), names), new Bursts(key.ticks()));
    List<Group> made = new ArrayList<>();
    slotsByKind.forEach(
        (kind, slots) -> {
          Statistic statistic = kind.statistic();
          made.add(
              new Group(
                  statistic,
                  kind.ticks(),
                  slots.stream().mapToInt(slot -> indexOf(all.get(slot).signal(), names)).toArray(),
                  slots.stream().mapToInt(slot -> slot).toArray(),
                  statistic.usesMoments()
                      ? momentsByTicks.computeIfAbsent(
                          kind.ticks(), n -> new RollingMoments(n, names.size()))
                      : null,
                  statistic == Statistic.SPECTRAL_SPREAD ? new Spectrum(kind.ticks()) : null,
                  slots.stream()
                      .filter(_ -> statistic.usesBursts())
                      .map(
                          slot ->
                              watchesByKind.computeIfAbsent(all.get(slot).burstWatch(), watchOf))
                      .map(Watch::bursts)
                      .toArray(Bursts[]::new)));
        });
    watches = watchesByKind.values().toArray(Watch[]::new);
    groups = made.toArray(Group[]::new);
    moments = momentsByTicks.values().toArray(RollingMoments[]::new);
  }

  static int indexOf(String signal, List<String> names) {
    int index = names.indexOf(signal);
    if (index < 0) {
      throw new IllegalArgumentException("the signal " + signal + " is not among " + names);
    }
    return index;
  }

  void reset() {
    history.reset();
    Arrays.fill(peaks, 0);
    for (RollingMoments window : moments) {
      window.reset();
    }
    for (Watch watch : watches) {
      watch.bursts.reset();
    }
  }

  /** Takes the inputs at the next tick. */
  void advance(float[] inputs) {
    float[] now = history.advance();
    System.arraycopy(inputs, 0, now, 0, inputs.length);
    for (int i = 0; i < formulas.length; i++) {
      float value = (float) formulas[i].evaluate(inputs);
      now[inputs.length + i] = Float.isFinite(value) ? value : Float.NaN;
    }
    for (int signal = 0; signal < now.length; signal++) {
      if (Math.abs(now[signal]) > peaks[signal]) {
        peaks[signal] = Math.abs(now[signal]);
      }
    }
    for (RollingMoments window : moments) {
      window.add(now);
    }
    for (Watch watch : watches) {
      watch.bursts.add(now[watch.signal]);
    }
  }

  /** The scaled features at the present tick, in an array that the next call overwrites. */
  float[] features() {
    for (Group group : groups) {
      compute(group);
    }
    scaling.apply(features);
    return features;
  }

  private void compute(Group group) {
    float[] now = history.ago(0);
    float[] then = history.ago(group.ticks);
    for (int i = 0; i < group.signals.length; i++) {
      int signal = group.signals[i];
      features[group.slots[i]] =
          switch (group.statistic) {
            case VALUE, LAG -> then[signal];
            case MISSING -> Float.isNaN(now[signal]) ? 1 : 0;
            case DIFFERENCE -> now[signal] - then[signal];
            case MEAN -> (float) Objects.requireNonNull(group.moments).mean(signal);
            case DEVIATION ->
                now[signal] - (float) Objects.requireNonNull(group.moments).mean(signal);
            case SPREAD -> (float) Objects.requireNonNull(group.moments).spread(signal);
            case SPECTRAL_SPREAD -> Objects.requireNonNull(group.spectrum).spread(history, signal);
            case ABOVE_LOWEST -> history.furthest(signal, group.ticks, -1);
            case BELOW_HIGHEST -> history.furthest(signal, group.ticks, 1);
            case BURST_RATE, BURST_SIZE, BURST_AGE, ABOVE_BASELINE ->
                group.bursts[i].get(group.statistic);
            case SHARE_OF_PEAK -> Math.abs(now[signal]) / peaks[signal];
          };
    }
  }
}
