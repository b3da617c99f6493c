package org.tokawatch.boundary;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;

/** Shots that wander in a plane, and disrupt some time after they first cross a known curve. */
final class Wanderers {
  private Wanderers() {}

  /** The signals are x and y, from about 0 to 2. */
  static Shots beyond(
      DoubleBinaryOperator margin,
      double shortestDelay,
      double longestDelay,
      int count,
      long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Shots.of(
        "simulated wanderers",
        IntStream.range(0, count)
            .mapToObj(
                number ->
                    shot(number, margin, random.nextDouble(shortestDelay, longestDelay), random))
            .toList());
  }

  private static Shot shot(
      int number, DoubleBinaryOperator margin, double delay, RandomGenerator random) {
    double[] from;
    do {
      from = random.doubles(2, 0.2, 1.8).toArray();
    } while (margin.applyAsDouble(from[0], from[1]) > -0.1);
    double[] speed = random.doubles(2, -0.9, 0.9).toArray();
    float[][] values = new float[2][200];
    double end = Double.POSITIVE_INFINITY;
    int rows = 0;
    for (; rows < 200 && rows * 0.005 <= end; rows++) {
      for (int axis = 0; axis < 2; axis++) {
        values[axis][rows] =
            (float)
                (1 + StrictMath.sin(StrictMath.asin(from[axis] - 1) + speed[axis] * rows * 0.005));
      }
      if (rows < 170
          && Double.isInfinite(end)
          && margin.applyAsDouble(values[0][rows], values[1][rows]) > 0) {
        end = rows * 0.005 + delay;
      }
      if (rows == 170 && Double.isInfinite(end)) {
        break;
      }
    }
    double[] times = IntStream.range(0, rows).mapToDouble(row -> row * 0.005).toArray();
    return new Shot(
        new ShotId("simulated", number),
        Double.isFinite(end) ? Label.disruptive(end, "", "a rule") : Label.safe("a rule"),
        Map.of(
            "x",
            new Signal(times, Arrays.copyOf(values[0], rows)),
            "y",
            new Signal(times, Arrays.copyOf(values[1], rows))));
  }
}
