package org.tokawatch.train.net;

import java.util.List;
import org.tokawatch.train.Series;

/**
 * Some ticks of a series, as one sequence of a batch.
 *
 * @param from may be negative, and ticks before the first are then zeros
 * @param taughtFrom ticks before this one are only context
 * @param drawnByWeight whether its chance of being drawn has already allowed for its weight
 */
public record Segment(Series series, int from, int taughtFrom, int to, boolean drawnByWeight) {
  public Segment(Series series, int from, int taughtFrom, int to) {
    this(series, from, taughtFrom, to, false);
  }

  /** What turns a batch's weighted sum into a mean. */
  static double inverseWeight(List<Segment> batch) {
    return 1 / Math.max(1e-9, batch.stream().mapToDouble(Segment::weight).sum());
  }

  int steps() {
    return to - from;
  }

  float weightAt(int tick) {
    return drawnByWeight ? Math.signum(series.weights()[tick]) : series.weights()[tick];
  }

  double weight() {
    double sum = 0;
    for (int tick = taughtFrom; tick < to; tick++) {
      sum += weightAt(tick);
    }
    return sum;
  }
}
