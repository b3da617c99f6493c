package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.Response;
import org.tokawatch.shot.Label;

/** What every threshold would do to some shots. It serves the ROC and the choice of a threshold. */
public final class Sweep {

  /**
   * The shots at or above one threshold.
   *
   * @param detected disruptions with at least the shortest warning, premature ones included
   */
  public record Point(float threshold, int falseAlarms, int detected, int onTime, int late) {}

  private final float[] earlyPeaks;
  private final float[] peaks;
  private final float[] lastPeaks;
  private final float[] safePeaks;

  /** Safe shots that were never armed are left out. */
  public Sweep(Collection<Response> disruptive, Collection<Response> safe) {
    earlyPeaks = sorted(disruptive.stream().mapToDouble(Response::earlyPeak));
    peaks = sorted(disruptive.stream().mapToDouble(Response::peak));
    lastPeaks = sorted(disruptive.stream().mapToDouble(Response::lastPeak));
    safePeaks = sorted(safe.stream().filter(Response::armed).mapToDouble(Response::peak));
  }

  /** From a response for each of the shots, in their order. */
  public static Sweep of(List<Label> labels, List<Response> responses) {
    Function<Predicate<Label>, List<Response>> those =
        kind ->
            IntStream.range(0, labels.size())
                .filter(i -> kind.test(labels.get(i)))
                .mapToObj(responses::get)
                .toList();
    return new Sweep(those.apply(Label::isDisruptive), those.apply(Label::isSafe));
  }

  private static float[] sorted(DoubleStream values) {
    double[] doubles = values.sorted().toArray();
    float[] floats = new float[doubles.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) doubles[i] + 0f;
    }
    return floats;
  }

  public int disruptions() {
    return peaks.length;
  }

  public int safeShots() {
    return safePeaks.length;
  }

  public Point at(float threshold) {
    int detected = atOrAbove(peaks, threshold);
    return new Point(
        threshold,
        atOrAbove(safePeaks, threshold),
        detected,
        detected - atOrAbove(earlyPeaks, threshold),
        atOrAbove(lastPeaks, threshold) - detected);
  }

  private static int atOrAbove(float[] sorted, float threshold) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < threshold) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return sorted.length - low;
  }

  /** A point for each threshold at which something changes, from the lowest up. */
  public List<Point> points() {
    return points(Points.ON_TIME);
  }

  /** The same, with those for late alarms too if they earn anything. */
  private List<Point> points(Points points) {
    return Stream.of(earlyPeaks, peaks, points.late() > 0 ? lastPeaks : peaks, safePeaks)
        .flatMap(values -> IntStream.range(0, values.length).mapToObj(i -> values[i]))
        .filter(Float::isFinite)
        .distinct()
        .sorted()
        .map(this::at)
        .toList();
  }

  /** The chance that a disruption peaks above a safe shot; NaN unless there are both. */
  public double auc() {
    double wins = 0;
    for (float safe : safePeaks) {
      wins += (atOrAbove(peaks, safe) + atOrAbove(peaks, Math.nextUp(safe))) / 2.0;
    }
    return wins / ((double) peaks.length * safePeaks.length);
  }

  /** The share of disruptions above the lowest threshold that keeps this false-alarm rate. */
  public double detectedWithin(double falseAlarms) {
    int quiet = safePeaks.length - (int) (falseAlarms * safePeaks.length + 1e-9);
    float threshold = quiet == 0 ? -Float.MAX_VALUE : Math.nextUp(safePeaks[quiet - 1]);
    return safePeaks.length == 0 ? Double.NaN : atOrAbove(peaks, threshold) / (double) peaks.length;
  }

  /** The most disruptions on time within a budget, with hindsight; the highest such threshold. */
  public Point best(double falseAlarms) {
    Point best = at(Float.MAX_VALUE);
    for (Point point : points().reversed()) {
      if (point.falseAlarms <= falseAlarms * safePeaks.length + 1e-9
          && point.onTime > best.onTime) {
        best = point;
      }
    }
    return best;
  }

  /** The share of the possible points that a threshold earns. */
  public double shareOf(Points points, Point at) {
    return earned(points, at)
        / (points.onTime() * peaks.length + points.quiet() * safePeaks.length);
  }

  private double earned(Points points, Point at) {
    return points.onTime() * at.onTime
        + points.late() * at.late
        + points.quiet() * (safePeaks.length - at.falseAlarms);
  }

  /** The largest such share within a budget, with hindsight. */
  public double bestShareOf(Points points, double falseAlarms) {
    return points(points).stream()
        .filter(point -> point.falseAlarms <= falseAlarms * safePeaks.length + 1e-9)
        .mapToDouble(point -> shareOf(points, point))
        .reduce(shareOf(points, at(Float.MAX_VALUE)), Math::max);
  }

  /** The safe shots that it takes to keep a budget in expectation, if so many may be above it. */
  public static int safeShotsFor(double falseAlarms, int rank) {
    return (int) Math.ceil(rank / falseAlarms - 1e-9) - 1;
  }

  /**
   * The lowest threshold that keeps the budget: just above the k-th highest of n safe peaks, which
   * a new safe shot exceeds with a chance of k / (n + 1). With too few, it is above them all.
   */
  public float lowestWithin(double falseAlarms) {
    int rank = Math.max(1, (int) (falseAlarms * (safePeaks.length + 1) + 1e-9));
    return safePeaks.length == 0
        ? Float.NEGATIVE_INFINITY
        : Math.nextUp(safePeaks[safePeaks.length - rank]);
  }

  /**
   * The threshold from {@code lowest} up that earns most points. The very best is partly luck, so
   * this is the middle one of those that come near it.
   */
  public float bestFrom(float lowest, Points points) {
    List<Point> candidates = new ArrayList<>();
    float below = Float.NEGATIVE_INFINITY;
    for (Point point : points(points)) {
      if (point.threshold >= lowest) {
        // Every threshold in the gap below a point does the same, and the middle is the safest.
        float middle =
            below == Float.NEGATIVE_INFINITY
                ? point.threshold
                : Math.max(Math.nextUp(below), below / 2 + point.threshold / 2);
        candidates.add(at(candidates.isEmpty() && lowest > below ? lowest : middle));
      }
      below = point.threshold;
    }
    int most = candidates.stream().mapToInt(Point::onTime).max().orElse(0);
    double luck = 0.4 * Math.sqrt(most * (1 - most / (double) Math.max(1, peaks.length)));
    ToDoubleFunction<Point> merit = point -> earned(points, point) / points.onTime();
    double best = candidates.stream().mapToDouble(merit).max().orElse(0);
    List<Point> near =
        candidates.stream().filter(point -> merit.applyAsDouble(point) >= best - luck).toList();
    boolean lowestWillDo =
        most == 0
            || (near.getFirst().threshold == lowest
                && merit.applyAsDouble(near.getFirst()) == best
                && most < peaks.length / 2);
    return lowestWillDo ? Math.max(lowest, -Float.MAX_VALUE) : near.get(near.size() / 2).threshold;
  }
}
