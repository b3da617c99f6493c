package org.tokawatch.train;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Scaling;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/** Fits a {@link Scaling} from percentiles, so that outliers do not move it. */
final class RobustScaling {
  private static final int MOST_SHOTS = 200;
  private static final int ROWS_A_SHOT = 32;
  private static final float KNEE = 3;

  private RobustScaling() {}

  /** From ticks before any disruption, drawn evenly from shots. The plan's own scaling is none. */
  static Scaling fit(FeaturePlan plan, Shots shots, long seed, Workers workers) {
    Shots some = shots.spread(MOST_SHOTS);
    List<float[]> rows =
        workers.map("scaling features", some.ids(), id -> draw(plan, some.load(id), seed)).stream()
            .flatMap(List::stream)
            .toList();
    int width = plan.features().size();
    Scaling scaling = new Scaling(new float[width], new float[width], KNEE);
    workers.forEach(
        width,
        feature -> {
          Quantiles values = Quantiles.of(rows, row -> row[feature]);
          scaling.centres()[feature] = values.count() == 0 ? 0 : (float) values.median();
          // The first is the standard deviation of a Gaussian. The others serve a feature that is
          // mostly at rest.
          scaling.spreads()[feature] =
              (float)
                  DoubleStream.of(
                          (values.at(0.975) - values.at(0.025)) / 3.92,
                          (values.at(0.999) - values.at(0.001)) / 2,
                          Math.abs(values.median()))
                      .filter(spread -> spread > Float.MIN_NORMAL && spread < Float.MAX_VALUE)
                      .findFirst()
                      .orElse(1);
        });
    return scaling;
  }

  /** Reservoir sampling, which computes only the rows that it takes. */
  private static List<float[]> draw(FeaturePlan plan, Shot shot, long seed) {
    SplittableRandom random = Seeds.random(seed, shot.id().number());
    List<float[]> drawn = new ArrayList<>();
    AtomicInteger seen = new AtomicInteger();
    ArmedTicks.visit(
        plan,
        shot,
        (time, features) -> {
          if (time > shot.label().end()) {
            return;
          }
          int place = random.nextInt(seen.incrementAndGet());
          if (drawn.size() < ROWS_A_SHOT) {
            drawn.add(features.get().clone());
          } else if (place < ROWS_A_SHOT) {
            drawn.set(place, features.get().clone());
          }
        });
    return drawn;
  }
}
