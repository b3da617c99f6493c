package org.tokawatch.explain;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tokawatch.base.Seeds;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.work.Workers;

/**
 * Places points in a plane so that neighbours stay together: exact t-SNE (van der Maaten and
 * Hinton, 2008), for up to a few thousand.
 */
public final class Embedding {
  private static final double PERPLEXITY = 30;
  private static final int ITERATIONS = 400;
  private static final int EXAGGERATED = 100;

  private Embedding() {}

  /** Returns [point][x, y]. A missing value counts as 0. */
  public static double[][] of(List<float[]> points, long seed, Workers workers) {
    int count = points.size();
    double[][] affinities =
        workers
            .map("embedding", points, point -> affinities(point, points))
            .toArray(double[][]::new);
    SplittableRandom random = Seeds.random(seed, 4);
    double[][] places = new double[count][];
    Arrays.setAll(
        places, _ -> new double[] {random.nextGaussian(0, 1e-4), random.nextGaussian(0, 1e-4)});
    double[][] speeds = new double[count][2];
    double[][] forces = new double[count][];
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      workers.forEach(count, i -> forces[i] = forces(i, places, affinities));
      double closeness = Arrays.stream(forces).mapToDouble(force -> force[4]).sum();
      boolean early = iteration < EXAGGERATED;
      for (int i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
          double pull = (early ? 12 : 1) * forces[i][axis] - forces[i][2 + axis] / closeness;
          speeds[i][axis] =
              (early ? 0.5 : 0.8) * speeds[i][axis] + (early ? count / 12.0 : count / 2.0) * pull;
          places[i][axis] += speeds[i][axis];
        }
      }
    }
    return places;
  }

  /**
   * The attraction in x and y, the repulsion in x and y before it is normalised, and this point's
   * part of the normaliser.
   */
  private static double[] forces(int i, double[][] places, double[][] affinities) {
    double[] sums = {0, 0, 0, 0, -1};
    for (int j = 0; j < places.length; j++) {
      double x = places[j][0] - places[i][0];
      double y = places[j][1] - places[i][1];
      double closeness = 1 / (1 + x * x + y * y);
      double attraction = closeness * (affinities[i][j] + affinities[j][i]) / (2 * places.length);
      sums[0] += attraction * x;
      sums[1] += attraction * y;
      sums[2] += closeness * closeness * x;
      sums[3] += closeness * closeness * y;
      sums[4] += closeness;
    }
    return sums;
  }

  /** A Gaussian over the other points, whose width is bisected until it has the perplexity. */
  private static double[] affinities(float[] point, List<float[]> points) {
    double[] distances =
        points.stream()
            .mapToDouble(
                other ->
                    IntStream.range(0, point.length)
                        .mapToDouble(
                            i ->
                                (Float.isNaN(point[i]) ? 0 : point[i])
                                    - (Float.isNaN(other[i]) ? 0.0 : other[i]))
                        .map(gap -> gap * gap)
                        .sum())
            .toArray();
    double[] shares = new double[distances.length];
    double sharpness = 0;
    for (double step = 8; step > 0.01; step /= 2) {
      double rate = Lanes.exp(sharpness);
      Arrays.setAll(shares, j -> distances[j] == 0 ? 0 : Lanes.exp(-rate * distances[j]));
      double total = Math.max(Double.MIN_NORMAL, Arrays.stream(shares).sum());
      Arrays.setAll(shares, j -> shares[j] / total);
      double entropy =
          StrictMath.log(total)
              + rate
                  * IntStream.range(0, shares.length)
                      .mapToDouble(j -> shares[j] * distances[j])
                      .sum();
      sharpness += total > 1e-200 && entropy > StrictMath.log(PERPLEXITY) ? step : -step;
    }
    return shares;
  }
}
