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

/** The ways to fit a {@link Scaling}. */
public enum Scaler {
  /** By percentiles, with bent tails, so that outliers do no harm. Missing values stay missing. */
  ROBUST,
  /** To a mean of 0 and a standard deviation of 1, with 0 for a missing value. */
  STANDARD,
  /** From 0 to 1, with 0 for a missing value. */
  UNIT,
  /** As {@link #ROBUST}, but to a span of 4 that takes in the ticks just before disruptions. */
  SPAN,
  /** Not at all. */
  NONE;

  private static final int MOST_SHOTS = 200;
  private static final int ROWS_A_SHOT = 32;
  private static final int LAST_ROWS = 8;
  private static final float KNEE = 3;

  /** From ticks before any disruption, drawn evenly from shots. The plan's own scaling is none. */
  Scaling fit(FeaturePlan plan, Shots shots, long seed, Workers workers) {
    if (this == NONE) {
      return plan.scaling();
    }
    boolean bent = this == ROBUST || this == SPAN;
    Shots some = shots.spread(MOST_SHOTS);
    List<float[]> rows =
        workers.map("scaling features", some.ids(), id -> draw(plan, some.load(id), seed)).stream()
            .flatMap(List::stream)
            .toList();
    int width = plan.features().size();
    Scaling scaling =
        new Scaling(
            new float[width], new float[width], this == SPAN ? 5 : bent ? KNEE : 1e4f, !bent);
    workers.forEach(
        width,
        feature -> {
          Quantiles values = Quantiles.of(rows, row -> row[feature]);
          scaling.centres()[feature] = values.count() == 0 ? 0 : (float) centre(values);
          scaling.spreads()[feature] =
              (float)
                  spreads(values)
                      .filter(spread -> spread > Float.MIN_NORMAL && spread < Float.MAX_VALUE)
                      .findFirst()
                      .orElse(1);
        });
    return scaling;
  }

  private double centre(Quantiles values) {
    return switch (this) {
      case ROBUST, SPAN -> values.median();
      case STANDARD -> values.mean();
      case UNIT, NONE -> values.at(0);
    };
  }

  /** The first that is usable is taken. The later ones serve a feature that is mostly at rest. */
  private DoubleStream spreads(Quantiles values) {
    double usual =
        switch (this) {
          case ROBUST ->
              (values.at(0.975) - values.at(0.025)) / 3.92; // a Gaussian's standard deviation
          case STANDARD -> values.deviation();
          case UNIT, NONE -> values.at(1) - values.at(0);
          case SPAN -> (values.at(0.995) - values.at(0.005)) / 4;
        };
    return DoubleStream.of(
        usual, (values.at(0.999) - values.at(0.001)) / 2, Math.abs(values.median()));
  }

  /** Reservoir sampling, which computes only the rows that it takes. */
  private List<float[]> draw(FeaturePlan plan, Shot shot, long seed) {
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
          if (drawn.size() < ROWS_A_SHOT
              || (this == SPAN && shot.label().end() - time < LAST_ROWS * plan.sampling().step())) {
            drawn.add(features.get().clone());
          } else if (place < ROWS_A_SHOT) {
            drawn.set(place, features.get().clone());
          }
        });
    return drawn;
  }
}
