package org.tokawatch.study.jet;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
import org.tokawatch.feature.Statistic;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.work.Workers;

/** Which of the paper's signals some shots have. */
final class JetSignals {
  private static final List<String> STANDARD =
      List.of(
          "ip",
          "n_equal_1_mode",
          "li",
          "wmhd",
          "dwmhd_dt",
          "n_e",
          "p_rad",
          "p_in",
          "p_nbi",
          "p_icrf",
          "q95",
          "bt");

  private JetSignals() {}

  /**
   * The user's signals, or else the paper's. Its input power is a sum, whose parts stand in where
   * the data lacks it.
   */
  static List<String> standard(Set<String> present, List<String> asked) {
    if (!asked.isEmpty()) {
      return Catalogue.expand(asked, present);
    }
    return STANDARD.stream()
        .filter(
            name ->
                present.contains(name)
                    && !(present.contains("p_in") && List.of("p_nbi", "p_icrf").contains(name)))
        .toList();
  }

  /** The paper's portable signals, whose current is Ip/B. */
  static List<String> portable(Set<String> present) {
    return Stream.concat(
            Catalogue.available(List.of("ip_over_bt"), present).stream(),
            Catalogue.portable(present).stream().filter(name -> !name.equals("normalized_current")))
        .toList();
  }

  /**
   * For each signal, the share of each disruptive shot in which a predictor would find it missing.
   */
  static List<JetFindings.Gaps> gaps(Sampling sampling, Shots disruptive, Workers workers) {
    List<Feature> flags =
        sampling.names().stream().map(name -> new Feature(name, Statistic.MISSING, 0)).toList();
    FeaturePlan plan = new FeaturePlan(sampling, List.of(), flags, Scaling.none(flags.size()));
    List<double[]> byShot =
        workers.map(
            "finding gaps",
            disruptive.spread(1200).ids(),
            id -> {
              double[] missing = new double[flags.size()];
              AtomicInteger ticks = new AtomicInteger();
              ArmedTicks.visit(
                  plan,
                  disruptive.load(id),
                  (time, features) -> {
                    if (time <= disruptive.label(id).time()) {
                      float[] now = features.get();
                      Arrays.setAll(missing, signal -> missing[signal] + now[signal]);
                      ticks.incrementAndGet();
                    }
                  });
              return Arrays.stream(missing)
                  .map(count -> ticks.get() == 0 ? 1 : count / ticks.get())
                  .toArray();
            });
    return IntStream.range(0, flags.size())
        .mapToObj(
            signal ->
                new JetFindings.Gaps(
                    flags.get(signal).signal(),
                    byShot.stream().mapToDouble(shares -> shares[signal]).toArray()))
        .toList();
  }
}
