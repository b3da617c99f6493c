package org.tokawatch.study.aditya;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/** The paper's measure of how unlike the shots' currents are: its equations 1 and 2. */
final class Diversity {
  private static final int MOST_SHOTS = 1000;
  private static final int POINTS = 600;

  private Diversity() {}

  /**
   * For each shot, in amperes. The current is sampled evenly over the given stretch of time, and is
   * 0 outside its record.
   */
  static double[] of(Shots shots, double start, double length, Workers workers) {
    double[] clock =
        IntStream.range(0, POINTS).mapToDouble(i -> start + length * i / POINTS).toArray();
    return meanDistances(
        workers.map(
            "sampling currents",
            shots.spread(MOST_SHOTS).ids(),
            id -> {
              Shot shot = shots.load(id);
              float[] current =
                  shot.signal(Shot.CURRENT).map(ip -> ip.heldAt(clock)).orElse(new float[POINTS]);
              double last = Arrays.stream(shot.times()).max().orElse(0);
              return IntStream.range(0, POINTS)
                  .mapToDouble(i -> clock[i] > last || Float.isNaN(current[i]) ? 0 : current[i])
                  .toArray();
            }));
  }

  /**
   * Each series' mean distance to the others, where a distance is the root mean square difference.
   */
  static double[] meanDistances(List<double[]> series) {
    double[] means = new double[series.size()];
    for (int i = 0; i < means.length; i++) {
      for (int j = 0; j < i; j++) {
        double share = distance(series.get(i), series.get(j)) / (means.length - 1);
        means[i] += share;
        means[j] += share;
      }
    }
    return means;
  }

  private static double distance(double[] a, double[] b) {
    double squares = 0;
    for (int i = 0; i < a.length; i++) {
      squares += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return Math.sqrt(squares / a.length);
  }
}
