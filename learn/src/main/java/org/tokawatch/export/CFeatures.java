package org.tokawatch.export;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.feature.Expression;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Statistic;

/** Fills the slots that a plan's sampling and features have in the C templates. */
final class CFeatures {
  private final FeaturePlan plan;
  private final List<Integer> windows;
  private final List<Integer> spectra;
  private final List<Feature> watches;

  CFeatures(FeaturePlan plan) {
    this.plan = plan;
    windows = having(Statistic::usesMoments).map(Feature::ticks).distinct().toList();
    spectra = having(Statistic.SPECTRAL_SPREAD::equals).map(Feature::ticks).distinct().toList();
    watches = having(Statistic::usesBursts).map(Feature::burstWatch).distinct().toList();
  }

  private Stream<Feature> having(Predicate<Statistic> wanted) {
    return plan.features().stream().filter(feature -> wanted.test(feature.statistic()));
  }

  /** For each length of spectrum, [tick][cosines, then sines]. */
  String waves() {
    double[] all =
        spectra.stream()
            .flatMapToDouble(
                ticks ->
                    IntStream.range(0, ticks * (ticks / 2 * 2))
                        .mapToDouble(
                            i -> {
                              int count = ticks / 2;
                              int tick = i / (2 * count);
                              double angle = 2 * Math.PI * (i % count + 1) * tick / ticks;
                              return i % (2 * count) < count
                                  ? StrictMath.cos(angle)
                                  : StrictMath.sin(angle);
                            }))
            .toArray();
    return CText.array("float", "waves", all.length, i -> CText.of((float) all[i]));
  }

  void fill(Map<String, Object> slots) {
    List<String> signals = plan.signals();
    slots.put(
        "statistics",
        Arrays.stream(Statistic.values()).map(Statistic::name).collect(Collectors.joining(", ")));
    slots.put(
        "features",
        CExport.lines(
            plan.width(),
            i -> {
              Feature feature = plan.features().get(i);
              return "  {%s, %s, %s, %s, %s, %s}, /* %s */"
                  .formatted(
                      feature.statistic(),
                      signals.indexOf(feature.signal()),
                      feature.ticks(),
                      windowOf(feature),
                      CText.of(plan.scaling().centres()[i]),
                      CText.of(plan.scaling().spreads()[i]),
                      CText.quoted(feature.signal()));
            }));
    slots.put(
        "derived",
        CExport.lines(
            plan.derived().size(),
            i ->
                "  x[%s] = (float)%s; /* %s */"
                    .formatted(
                        plan.sampling().inputs().size() + i,
                        CText.of(
                            Expression.parse(
                                plan.derived().get(i).formula(), plan.sampling().names()),
                            "x"),
                        CText.quoted(plan.derived().get(i).name()))));
    slots.put(
        "windows", windows.stream().map(ticks -> ticks + ", ").collect(Collectors.joining()) + "0");
    slots.put(
        "watches",
        watches.stream()
                .map(watch -> "{" + signals.indexOf(watch.signal()) + ", " + watch.ticks() + "}, ")
                .collect(Collectors.joining())
            + "{0, 0}");
    slots.put("windowCount", windows.size() + 1);
    slots.put("watchCount", watches.size() + 1);
    slots.put("blockRows", 1 + windows.stream().mapToInt(ticks -> ticks + 1).sum());
    slots.put("signalCount", signals.size());
    slots.put("featureCount", plan.width());
    slots.put(
        "depth",
        2
            * Integer.highestOneBit(
                plan.features().stream().mapToInt(Feature::ticks).reduce(1, Math::max)));
    slots.put("knee", CText.of(plan.scaling().knee()));
    slots.put("missing", plan.scaling().zeroFills() ? "0" : "NAN");
    fill(slots, plan.sampling());
  }

  private int windowOf(Feature feature) {
    if (feature.statistic() == Statistic.SPECTRAL_SPREAD) {
      return spectra.stream()
          .takeWhile(ticks -> ticks != feature.ticks())
          .mapToInt(ticks -> ticks * (ticks / 2 * 2))
          .sum();
    }
    return feature.statistic().usesMoments()
        ? windows.indexOf(feature.ticks())
        : feature.statistic().usesBursts() ? watches.indexOf(feature.burstWatch()) : 0;
  }

  private static void fill(Map<String, Object> slots, Sampling sampling) {
    slots.put(
        "inputRules",
        CExport.lines(
            sampling.inputs().size(),
            i -> {
              Input input = sampling.inputs().get(i);
              return "  {%s, %s, %s, %s, %s}, /* %s */"
                  .formatted(
                      input.magnitude() ? 1 : 0,
                      sampling.required().contains(input.name()) ? 1 : 0,
                      CText.of(input.lowest()),
                      CText.of(input.highest()),
                      CText.of(input.hold()),
                      CText.quoted(input.name()));
            }));
    slots.put("timeInput", sampling.names().indexOf(Input.TIME));
    slots.put(
        "currentInput",
        sampling.arming().map(arming -> sampling.names().indexOf(arming.signal())).orElse(-1));
    slots.put("floor", CText.of(sampling.arming().map(Sampling.Arming::floor).orElse(0f)));
    slots.put("step", Durations.format(sampling.step()));
    slots.put("stepSeconds", CText.of(sampling.step()));
    slots.put(
        "timesStep", sampling.wholeRate() > 0 ? "/ " + CText.of(sampling.wholeRate()) : "* step");
    slots.put("longestGap", sampling.longestGap());
    slots.put("origin", sampling.fromFirstSample() ? "time" : "0");
  }
}
