package org.tokawatch.boundary;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.alarm.Response;
import org.tokawatch.base.Quantiles;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.feature.Scaling;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.train.Examples;
import org.tokawatch.train.TrainingSet;

/**
 * A model's probability over the space of its signals, with the ticks that it learned from. Places
 * are in scaled units, in which each signal spans about 4.
 */
final class Landscape {
  /**
   * A point of the contour needs ticks of each class this near, on their own side, from two shots.
   */
  private static final double NEAR = 0.6;

  private static final double CLOSE = 0.25;
  private static final double SLACK = 0.1;
  private static final int FEWEST_SHOTS = 2;
  private static final int AMPLE_SHOTS = 10;

  /** A model with a memory is held at a place for this many ticks. */
  private static final int SETTLING = 24;

  /** A point of the contour, which counts for more where more disruptions end close to it. */
  record Point(double[] place, double[] normal, double weight) {}

  private final Examples ticks;
  private final Scaling scaling;
  private final Model.Runner runner;
  private final int settling;
  private final double level;
  private final List<Bounds> box;

  Landscape(TrainingSet set, Model model, double level) {
    this.level = level;
    ticks = set.teaching(new EvenLesson(set)).examples(20_000);
    scaling = set.plan().scaling();
    runner = model.runner();
    settling = model instanceof RbfSvm || model instanceof TreeEnsemble ? 1 : SETTLING;
    box =
        IntStream.range(0, set.width())
            .mapToObj(
                axis ->
                    Quantiles.of(
                        IntStream.range(0, ticks.rows())
                            .mapToDouble(row -> place(row)[axis])
                            .toArray()))
            .map(
                values ->
                    new Bounds(
                        Math.max(-scaling.knee(), values.at(0.002) - 0.02),
                        Math.min(scaling.knee(), values.at(0.998) + 0.02)))
            .toList();
  }

  Examples ticks() {
    return ticks;
  }

  List<Bounds> box() {
    return box;
  }

  double level() {
    return level;
  }

  double[] place(int row) {
    return IntStream.range(0, ticks.width())
        .mapToDouble(axis -> ticks.features()[row * ticks.width() + axis])
        .toArray();
  }

  /** In the signal's own unit. */
  double measured(int axis, double scaled) {
    return scaling.restore(axis, scaled);
  }

  float[] measured(double[] place) {
    float[] values = new float[place.length];
    IntStream.range(0, values.length)
        .forEach(axis -> values[axis] = (float) measured(axis, place[axis]));
    return values;
  }

  double spread(int axis) {
    return scaling.spreads()[axis];
  }

  double probability(double[] place) {
    float[] features = new float[place.length];
    IntStream.range(0, place.length).forEach(axis -> features[axis] = (float) place[axis]);
    runner.reset();
    float risk = 0;
    for (int tick = 0; tick < settling; tick++) {
      risk = runner.risk(features);
    }
    return risk;
  }

  /** The highest probability at any tick. */
  double highest() {
    return IntStream.range(0, ticks.rows())
        .mapToDouble(row -> probability(place(row)))
        .max()
        .orElseThrow();
  }

  /** Where the probability is at the level, and there is data. */
  List<Point> contour() {
    return Grid.of(
            box, box.size() > 2 ? 22 : 72, place -> logOdds(probability(place)) - logOdds(level))
        .crossings()
        .stream()
        .<Point>mapMulti(
            (crossing, points) -> {
              Collection<Double> disruptive = shotsNear(crossing, true);
              if (Math.min(disruptive.size(), shotsNear(crossing, false).size()) >= FEWEST_SHOTS) {
                double closeness =
                    disruptive.stream()
                        .mapToDouble(square -> Lanes.exp(-square / (CLOSE * CLOSE)))
                        .sum();
                points.accept(
                    new Point(
                        crossing.place(), crossing.normal(), Math.min(AMPLE_SHOTS, closeness)));
              }
            })
        .toList();
  }

  private static double logOdds(double probability) {
    return StrictMath.log((probability + 1e-6) / (1 + 1e-6 - probability));
  }

  /**
   * For each shot with ticks of the class near and on their own side, the square of the least
   * distance.
   */
  private Collection<Double> shotsNear(Grid.Crossing crossing, boolean positive) {
    Map<Integer, Double> shots = new TreeMap<>();
    for (int row = 0; row < ticks.rows(); row++) {
      double square = 0;
      double ahead = 0;
      for (int axis = 0; axis < ticks.width(); axis++) {
        double gap = ticks.features()[row * ticks.width() + axis] - crossing.place()[axis];
        square += gap * gap;
        ahead += gap * crossing.normal()[axis];
      }
      if (ticks.positive()[row] == positive
          && square < NEAR * NEAR
          && (positive ? ahead : -ahead) > -SLACK) {
        shots.merge(ticks.shots()[row], square, Math::min);
      }
    }
    return shots.values();
  }

  /** How many disruptions end beyond the contour. */
  int disruptionsBeyond() {
    return (int)
        IntStream.range(0, ticks.rows())
            .filter(row -> ticks.positive()[row] && probability(place(row)) >= level)
            .map(row -> ticks.shots()[row])
            .distinct()
            .count();
  }

  /** The share of the model's skill on the training ticks that an equation keeps. */
  double skillKept(Equation equation) {
    Model.Runner other = equation.runner();
    return Math.min(
        1, skill(place -> other.risk(measured(place))) / Math.max(1.0, skill(this::probability)));
  }

  /**
   * At the best threshold, the shots with a positive tick above it less those with a negative one.
   */
  private int skill(ToDoubleFunction<double[]> risk) {
    Function<Boolean, List<Response>> peaks =
        positive ->
            IntStream.range(0, ticks.rows())
                .filter(row -> ticks.positive()[row] == positive)
                .boxed()
                .collect(
                    Collectors.toMap(
                        row -> ticks.shots()[row],
                        row -> (float) risk.applyAsDouble(place(row)),
                        Math::max))
                .values()
                .stream()
                .map(Response::peakingAt)
                .toList();
    return new Sweep(peaks.apply(true), peaks.apply(false))
        .points().stream().mapToInt(point -> point.onTime() - point.falseAlarms()).max().orElse(0);
  }
}
