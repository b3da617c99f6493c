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
  static Shots choose(Shots shots, double falseAlarms, long seed) {
    List<ShotId> safe = shots.where(Label::isSafe).ids();
    Set<ShotId> chosen = new HashSet<>();
    if (safe.size() >= fewestSafeShots(falseAlarms)) {
      int count =
          Sweep.safeShotsFor(
              falseAlarms, Math.max(1, (int) (falseAlarms * (SHARE * safe.size() + 1))));
      int runs = Math.ceilDiv(count, RUN);
      double start = Seeds.random(seed, 1).nextDouble();
      for (int i = 0; i < count; i++) {
        int run = i * runs / count;
        chosen.add(safe.get(i + (int) ((run + start) * (safe.size() - count) / runs)));
      }
    }
    return shots.keep(chosen::contains);
  }
}
