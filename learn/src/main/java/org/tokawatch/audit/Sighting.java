package org.tokawatch.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** A signal in one of the shots that have it. */
public record Sighting(ShotId id, Label label, SignalSummary summary) {
  /** By signal. One that no shot has is left out. */
  public static Map<String, List<Sighting>> of(
      Shots shots, Collection<String> names, Workers workers) {
    return bySignal(
        shots,
        workers.map(
            "surveying signals", shots.ids(), id -> SignalSummary.of(shots.load(id), names)));
  }

  static Map<String, List<Sighting>> bySignal(
      Shots shots, List<Map<String, SignalSummary>> byShot) {
    Map<String, List<Sighting>> sightings = new HashMap<>();
    for (int i = 0; i < byShot.size(); i++) {
      ShotId id = shots.ids().get(i);
      byShot
          .get(i)
          .forEach(
              (name, summary) ->
                  sightings
                      .computeIfAbsent(name, _ -> new ArrayList<>())
                      .add(new Sighting(id, shots.label(id), summary)));
    }
    return sightings;
  }

  /** Whether the signal has one and the same value throughout. */
  public static boolean isFixed(List<Sighting> seen) {
    return seen.stream()
        .allMatch(each -> each.summary.constant() == seen.getFirst().summary.constant());
  }
}
