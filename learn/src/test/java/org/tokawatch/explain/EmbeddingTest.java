package org.tokawatch.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tokawatch.work.Workers;

class EmbeddingTest {
  @Test
  void eachPointsNearestNeighbourIsFromItsOwnCluster() {
    SplittableRandom random = new SplittableRandom(1);
    List<float[]> points =
        IntStream.range(0, 240)
            .mapToObj(
                i -> {
                  float[] point = new float[10];
                  IntStream.range(0, point.length)
                      .forEach(
                          axis ->
                              point[axis] = (float) random.nextGaussian(axis == i % 4 ? 10 : 0, 1));
                  return point;
                })
            .toList();
    double[][] places = Embedding.of(points, 0, Workers.all());
    for (int i = 0; i < places.length; i++) {
      double[] place = places[i];
      int nearest =
          IntStream.range(0, places.length)
              .boxed()
              .sorted(
                  Comparator.comparingDouble(
                      j -> Math.hypot(places[j][0] - place[0], places[j][1] - place[1])))
              .toList()
              .get(1);
      assertThat(nearest % 4).isEqualTo(i % 4);
    }
  }
}
