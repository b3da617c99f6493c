package org.tokawatch.study.aditya;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.label.Labelling;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * The paper's labels. Shots whose current quenches before the median are one cluster, called
 * disruptive, and the rest are the other. The paper then trims what lies "outside the ±25% range of
 * the central value (or median)". We read that as 25% about each cluster's own median, since only
 * that leaves the gap between the clusters that the paper wants.
 *
 * @param times each shot's quench time: the onset of a fast quench, or else the end of the plasma
 */
record QuenchClusters(Map<ShotId, Double> times, double median) {
  private static final double TRIM = 0.25;
  private static final String SOURCE = "rule-derived from clusters of current-quench time";

  static QuenchClusters of(Shots shots) {
    Shots detected =
        Labelling.detect(shots)
            .where(label -> label.known() && !label.mitigated() && !label.intentional());
    Map<ShotId, Double> times = new TreeMap<>();
    for (ShotId id : detected.ids()) {
      Label label = detected.label(id);
      times.put(
          id, label.isDisruptive() ? label.time() : end(Current.of(shots.load(id)).orElseThrow()));
    }
    return new QuenchClusters(times, Quantiles.of(times.values(), time -> time).median());
  }

  private static double end(Current current) {
    return current.signal().times()[current.lastAbove(current.peak() / 5)];
  }

  /** The shots that survive the trimming, with their clusters as labels. */
  Shots label(Shots shots) {
    Map<Boolean, Double> centres =
        times.values().stream()
            .collect(
                Collectors.partitioningBy(
                    time -> time < median,
                    Collectors.collectingAndThen(
                        Collectors.toList(),
                        cluster -> Quantiles.of(cluster, time -> time).median())));
    return shots
        .relabelled(
            id -> {
              double time = times.getOrDefault(id, Double.NaN);
              double centre = Objects.requireNonNull(centres.get(time < median));
              if (!(Math.abs(time - centre) <= TRIM * centre)) {
                return Label.unknown(SOURCE);
              }
              return time < median ? Label.disruptive(time, "", SOURCE) : Label.safe(SOURCE);
            })
        .where(Label::known);
  }

  double[] timesOf(Shots shots) {
    return shots.ids().stream()
        .filter(times::containsKey)
        .mapToDouble(id -> Objects.requireNonNull(times.get(id)))
        .toArray();
  }
}
