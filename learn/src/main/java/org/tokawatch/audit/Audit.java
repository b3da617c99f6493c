package org.tokawatch.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.label.QuenchDetector;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/**
 * What some shots hold, and what in them could mislead.
 *
 * @param duration of the typical plasma, in seconds
 * @param repeats the shots whose signals are those of another, which is kept
 */
public record Audit(
    List<Column> signals, double duration, List<Finding> findings, Set<ShotId> repeats) {
  /**
   * One signal.
   *
   * @param shots that have any value of it
   * @param interval the usual time between its values
   * @param typical its typical magnitude
   * @param missing the share of the plasma's time in which it has no value
   * @param gaps the same for each shot, in order
   */
  public record Column(
      String name,
      String unit,
      String meaning,
      int shots,
      double interval,
      double typical,
      double missing,
      @JsonIgnore double[] gaps) {}

  /** It reads each shot once. The window is that by which a bare clock is judged. */
  public static Audit of(Shots given, WarningWindow window, Workers workers) {
    Shots shots = given.undelayed();
    Map<String, QuenchDetector> detectors = Labelling.detectors(shots);
    List<ShotProfile> profiles =
        workers.map(
            "auditing",
            shots.ids(),
            id ->
                ShotProfile.of(
                    shots.load(id), Objects.requireNonNull(detectors.get(id.machine()))));
    Map<String, List<Sighting>> sightings =
        Sighting.bySignal(shots, profiles.stream().map(ShotProfile::signals).toList());

    return new Audit(
        shots.units().entrySet().stream()
            .map(
                signal ->
                    column(
                        signal.getKey(),
                        signal.getValue(),
                        sightings.getOrDefault(signal.getKey(), List.of()),
                        profiles))
            .toList(),
        Quantiles.of(profiles, shot -> shot.end() - shot.start()).median(),
        Stream.concat(
                new SignalChecks(shots, sightings).findings(),
                new ShotChecks(shots, profiles, window).findings())
            .sorted(Comparator.comparing(Finding::kind))
            .toList(),
        ShotProfile.copies(profiles).stream()
            .flatMap(same -> same.stream().skip(1))
            .map(ShotProfile::id)
            .collect(Collectors.toSet()));
  }

  private static Column column(
      String name, String unit, List<Sighting> seen, List<ShotProfile> profiles) {
    double[] gaps =
        profiles.stream()
            .mapToDouble(
                shot ->
                    Optional.ofNullable(shot.signals().get(name))
                        .map(summary -> 1 - summary.ending().covered())
                        .orElse(1.0))
            .toArray();
    return new Column(
        name,
        unit,
        Catalogue.find(name).map(Catalogue.Entry::meaning).orElse(""),
        seen.size(),
        Quantiles.of(seen, each -> each.summary().interval()).median(),
        Quantiles.of(seen, each -> each.summary().scale()).median(),
        Quantiles.of(gaps).mean(),
        gaps);
  }

  /**
   * The shots without those that repeat another. Split only these, or a shot may be tested on its
   * own copy.
   */
  public Shots distinct(Shots shots) {
    return shots.keep(id -> !repeats.contains(id));
  }

  /** With one more finding, which comes first. */
  public Audit with(Finding finding) {
    return new Audit(
        signals, duration, Stream.concat(Stream.of(finding), findings.stream()).toList(), repeats);
  }
}
