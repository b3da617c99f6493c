package org.tokawatch.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a sum, and a maximum, over every path. */
class StateRuleTest {
  private static final int TICKS = 7;
  private static final StateRule RULE =
      new StateRule(
          List.of("a", "b", "c"),
          new float[] {0.5f, 0.3f, 0.2f},
          new float[] {0.8f, 0.15f, 0.05f, 0.2f, 0.7f, 0.1f, 0.1f, 0.3f, 0.6f},
          0);

  private static double chance(int[] path, float[][] probabilities) {
    double chance = 1;
    for (int tick = 0; tick < TICKS; tick++) {
      chance *=
          (tick == 0 ? RULE.priors()[path[0]] : RULE.transitions()[3 * path[tick - 1] + path[tick]])
              * probabilities[tick][path[tick]]
              / RULE.priors()[path[tick]];
    }
    return chance;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void viterbiFindsTheLikeliestPathAndTheFilterTheLastState(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[][] probabilities =
        Stream.generate(
                () -> new float[] {random.nextFloat(), random.nextFloat(), random.nextFloat()})
            .limit(TICKS)
            .toArray(float[][]::new);
    List<int[]> paths =
        IntStream.range(0, 2187)
            .mapToObj(
                code ->
                    Integer.toString(2187 + code, 3)
                        .substring(1)
                        .chars()
                        .map(digit -> digit - '0')
                        .toArray())
            .toList();
    assertThat(RULE.likeliestPath(probabilities))
        .isEqualTo(
            Collections.max(
                paths, Comparator.comparingDouble(path -> chance(path, probabilities))));

    double total = paths.stream().mapToDouble(path -> chance(path, probabilities)).sum();
    double endingInB =
        paths.stream()
            .filter(path -> path[TICKS - 1] == 1)
            .mapToDouble(path -> chance(path, probabilities))
            .sum();
    StateFilter filter = new StateFilter(RULE);
    Arrays.stream(probabilities).forEach(filter::next);
    assertThat((double) probabilities[TICKS - 1][1]).isCloseTo(endingInB / total, within(1e-5));
  }
}
