package org.tokawatch.audit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tokawatch.base.Seeds;
import org.tokawatch.label.QuenchDetector;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/**
 * What the checks of whole shots need to know of one.
 *
 * @param content a hash of its values; 0 if they never change
 * @param start when the plasma starts, or else the record
 * @param end when the plasma ends
 * @param lastRow the time of the record's last row
 * @param current the peak; NaN without one
 * @param detected by the quench detector
 * @param sharp whether that finds a quench even if it asks for twice the speed
 */
record ShotProfile(
    ShotId id,
    Label label,
    long content,
    double start,
    double end,
    double lastRow,
    double interval,
    double current,
    Label detected,
    boolean sharp,
    Map<String, SignalSummary> signals) {
  static ShotProfile of(Shot shot, QuenchDetector detector) {
    double[] times = shot.times().length == 0 ? new double[1] : shot.times();
    Optional<Current> current = Current.of(shot).filter(ip -> ip.peak() > 0);
    Label detected = detector.label(shot);
    Map<String, SignalSummary> signals = SignalSummary.of(shot, shot.signals().keySet());
    // A column of row numbers, or of labels, would tell two copies apart.
    long content =
        signals.entrySet().stream()
            .filter(
                signal ->
                    Double.isNaN(signal.getValue().constant())
                        && signal.getValue().line().isEmpty()
                        && !Catalogue.isBookkeeping(signal.getKey()))
            .mapToLong(
                signal ->
                    Seeds.mix(
                        signal.getKey().hashCode(),
                        Arrays.hashCode(shot.signal(signal.getKey()).orElseThrow().values())))
            .sum();
    return new ShotProfile(
        shot.id(),
        shot.label(),
        content,
        current.map(ip -> ip.signal().times()[ip.firstAbove(ip.peak() / 5)]).orElse(times[0]),
        current
            .map(ip -> ip.signal().times()[ip.lastAbove(ip.peak() / 5)])
            .orElse(times[times.length - 1]),
        times[times.length - 1],
        shot.interval(),
        current.map(Current::peak).orElse(Float.NaN),
        detected,
        detected.isDisruptive()
            && new QuenchDetector(detector.floor(), detector.slowest() / 2)
                .label(shot)
                .isDisruptive(),
        signals);
  }

  /**
   * Each set of shots with the very same values. Its first is the one to keep: the earliest that is
   * labelled.
   */
  static List<List<ShotProfile>> copies(List<ShotProfile> all) {
    return all.stream()
        .filter(shot -> shot.content != 0)
        .collect(
            Collectors.groupingBy(ShotProfile::content, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(same -> same.size() > 1)
        .map(
            same ->
                same.stream().sorted(Comparator.comparing(shot -> !shot.label.known())).toList())
        .toList();
  }
}
