package org.tokawatch.train;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/** Sets safe shots aside, so that the threshold comes from shots that the model has not seen. */
final class Reserve {
  private static final double SHARE = 0.3;

  /** Neighbouring shots are near repeats, so they are set aside in runs of about this many. */
  private static final int RUN = 12;

  private Reserve() {}

  /** Enough to keep the budget, and half as many again for the model to learn from. */
  static int fewestSafeShots(double falseAlarms) {
    return Math.ceilDiv(3 * Sweep.safeShotsFor(falseAlarms, 1), 2);
  }

  /** As many as use the budget to the full, or none where there are too few. */
  static Shots choose(Shots shots, Options options) {
    double falseAlarms = options.falseAlarms();
    List<ShotId> all = shots.where(Label::isSafe).ids();
    List<ShotId> untouched = all.stream().filter(id -> !options.tunedOn().contains(id)).toList();
    List<ShotId> safe = untouched.size() >= Sweep.safeShotsFor(falseAlarms, 1) ? untouched : all;
    Set<ShotId> chosen = new HashSet<>();
    if (all.size() >= fewestSafeShots(falseAlarms)) {
      int count =
          Sweep.safeShotsFor(
              falseAlarms,
              Math.max(
                  1, (int) (falseAlarms * (Math.min(SHARE * all.size(), safe.size()) + 1) + 1e-9)));
      int runs = Math.ceilDiv(count, RUN);
      double start = Seeds.random(options.seed(), 1).nextDouble();
      for (int i = 0; i < count; i++) {
        int run = i * runs / count;
        chosen.add(safe.get(i + (int) ((run + start) * (safe.size() - count) / runs)));
      }
    }
    return shots.keep(chosen::contains);
  }
}
