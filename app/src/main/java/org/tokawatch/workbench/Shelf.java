package org.tokawatch.workbench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.label.QuenchDetector;
import org.tokawatch.predictor.Availability;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/** Loads shots at their recorded times, and keeps the last few that were looked at. */
final class Shelf {
  private static final int MOST_SHOTS = 8;
  private static final long MOST_SAMPLES = 50_000_000;

  /** The one on the page, and the one that it is compared with. */
  private static final int FEWEST_SHOTS = 2;

  private final Shots shots;
  private final Optional<Stored> predictor;
  private final Availability delays;
  private final Map<String, QuenchDetector> detectors = new ConcurrentHashMap<>();
  private final LinkedHashMap<ShotId, CompletableFuture<OpenShot>> recent =
      new LinkedHashMap<>(16, 0.75f, true);

  Shelf(Shots given, Optional<Stored> predictor) {
    shots = given.undelayed();
    this.predictor = predictor;
    delays =
        predictor
            .map(stored -> given.delayedAsIn(stored.data().availability()))
            .orElse(given)
            .background()
            .availability();
  }

  /** So many of the shots, spread through them, less any that cannot be read. */
  static Shots readable(Shots shots, int most) {
    return shots
        .spread(most)
        .keep(
            id -> {
              try {
                return shots.load(id).times().length > 0;
              } catch (BadInputException _) {
                return false;
              }
            });
  }

  /** For the page. Requests that come together share one load. */
  OpenShot open(ShotId id) {
    CompletableFuture<OpenShot> mine = new CompletableFuture<>();
    CompletableFuture<OpenShot> earlier;
    synchronized (recent) {
      earlier = recent.putIfAbsent(id, mine);
    }
    if (earlier != null) {
      return earlier.exceptionally(_ -> load(id)).join();
    }
    try {
      mine.complete(load(id));
      return mine.join();
    } finally {
      synchronized (recent) {
        if (mine.cancel(false)) {
          recent.remove(id);
        }
        while (recent.size() > MOST_SHOTS
            || (recent.size() > FEWEST_SHOTS && samples() > MOST_SAMPLES)) {
          recent.pollFirstEntry();
        }
      }
    }
  }

  private long samples() {
    return recent.values().stream()
        .filter(shot -> shot.state() == Future.State.SUCCESS)
        .mapToLong(shot -> shot.resultNow().samples())
        .sum();
  }

  /** For work in the background, which must not push out what the page is showing. */
  OpenShot load(ShotId id) {
    return new OpenShot(
        shots.load(id),
        () ->
            shots.units().containsKey(Shot.CURRENT)
                ? Optional.of(detector(id.machine()))
                : Optional.empty(),
        predictor,
        shot -> shot.withSignals((name, signal) -> signal.later(delays.delayOf(name))));
  }

  private QuenchDetector detector(String machine) {
    return detectors.computeIfAbsent(
        machine,
        _ ->
            Labelling.detectors(readable(shots.keep(id -> id.machine().equals(machine)), 200))
                .getOrDefault(machine, new QuenchDetector(Double.MAX_VALUE, 1)));
  }
}
