package org.tokawatch.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.model.Model;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

class TreeShapTest {
  private static final int WIDTH = 5;
  private static final int NODES = 63;

  /** Full trees, deep enough to test a feature several times on one path. */
  private static Trees tree(Random random) {
    int[] splits = new int[NODES];
    float[] values = new float[NODES];
    int[] children = new int[NODES];
    for (int node = 0; node < NODES; node++) {
      splits[node] = node < NODES / 2 ? random.nextInt(2 * WIDTH) : Trees.LEAF;
      values[node] = random.nextInt(8) / 8f;
      children[node] = 2 * node + 1;
    }
    return Trees.one(NODES, splits, values, children);
  }

  /** Some values are missing, and some are exactly at a threshold. */
  private static float[] row(Random random) {
    float[] row = new float[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      row[i] = random.nextInt(6) == 0 ? Float.NaN : random.nextInt(9) / 8f;
    }
    return row;
  }

  private static double worth(
      Model.Runner model, int coalition, float[] row, List<float[]> backgrounds) {
    double sum = 0;
    for (float[] background : backgrounds) {
      float[] mixed = new float[WIDTH];
      for (int i = 0; i < WIDTH; i++) {
        mixed[i] = (coalition & (1 << i)) != 0 ? row[i] : background[i];
      }
      sum += model.risk(mixed);
    }
    return sum / backgrounds.size();
  }

  private static double factorial(int n) {
    return n == 0 ? 1 : n * factorial(n - 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void equalsShapleysDefinition(int seed) {
    Random random = new Random(seed);
    TreeEnsemble model =
        new TreeEnsemble(
            WIDTH,
            TreeEnsemble.Link.MEAN,
            Trees.join(Stream.generate(() -> tree(random)).limit(9).toList()));
    List<float[]> backgrounds = List.of(row(random), row(random), row(random));
    float[] row = row(random);
    Model.Runner runner = model.runner();
    double[] expected = new double[WIDTH];
    for (int feature = 0; feature < WIDTH; feature++) {
      for (int others = 0; others < (1 << WIDTH); others++) {
        int with = others | (1 << feature);
        if (with != others) {
          int size = Integer.bitCount(others);
          expected[feature] +=
              (worth(runner, with, row, backgrounds) - worth(runner, others, row, backgrounds))
                  * factorial(size)
                  * factorial(WIDTH - size - 1)
                  / factorial(WIDTH);
        }
      }
    }
    assertThat(new TreeShap(model, backgrounds).values(row))
        .containsExactly(expected, within(1e-6));
  }
}
