package org.tokawatch.study.aditya;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * The paper's labels. Shots whose current quenches before the median are one cluster, called
 * disruptive, and the rest are the other. The paper then trims what lies "outside the ±25% range of
 * the central value (or median)". We read that as 25% about each cluster's own median, since only
 * that leaves the gap between the clusters that the paper wants.
 *
 * @param start when the plasma typically starts on this machine's clock; 0 where that is near
 *     enough
 * @param times each shot's quench, from that start: the onset of a fast one, or else the end of the
 *     plasma
 */
record QuenchClusters(double start, Map<ShotId, Double> times, double median) {
  private static final double TRIM = 0.25;
  private static final String SOURCE = "rule-derived from clusters of current-quench time";

  /** From shots whose labels give the fast quenches. */
  static QuenchClusters of(Shots labelled) {
    Map<ShotId, Double> ends = new TreeMap<>();
    DoubleStream.Builder starts = DoubleStream.builder();
    for (ShotId id :
        labelled
            .where(label -> label.known() && !label.mitigated() && !label.intentional())
            .ids()) {
      Label label = labelled.label(id);
      Current.of(labelled.load(id))
          .ifPresent(
              current -> {
                starts.add(current.signal().times()[current.firstAbove(current.peak() / 5)]);
                ends.put(
                    id,
                    label.isDisruptive()
                        ? label.time()
                        : current.signal().times()[current.lastAbove(current.peak() / 5)]);
              });
    }
    double breakdown = Quantiles.of(starts.build().toArray()).median();
    double start =
        Math.abs(breakdown) < 0.2 * (Quantiles.of(ends.values(), end -> end).median() - breakdown)
            ? 0
            : breakdown;
    ends.replaceAll((_, end) -> end - start);
    return new QuenchClusters(start, ends, Quantiles.of(ends.values(), time -> time).median());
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
              return time < median
                  ? Label.disruptive(start + time, "", SOURCE)
                  : Label.safe(SOURCE);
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
