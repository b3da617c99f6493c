package org.tokawatch.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tokawatch.base.Seeds;
import org.tokawatch.feature.Input;

class DriftTest {
  private static final Input INPUT = Input.plain("x", 1);

  /** Medians that are the same through each series of 8 shots, with a spread of 1. */
  private static List<Double> campaign(int shots, long seed, double level) {
    return IntStream.range(0, shots)
        .mapToObj(shot -> level + Seeds.random(seed, shot / 8).nextGaussian())
        .toList();
  }

  private static Drift.Movement after(List<Double> later) {
    return Drift.movement(INPUT, campaign(400, 0, 10), later);
  }

  @Test
  void nearRepeatsAreNotTakenForADrift() {
    assertThat(IntStream.range(1, 100).filter(seed -> after(campaign(80, seed, 10)).drifted()))
        .isEmpty();
  }

  @Test
  void aDriftInTheLatestShotsAloneIsFound() {
    Drift.Movement found =
        after(Stream.concat(campaign(300, 1, 10).stream(), campaign(100, 2, 13).stream()).toList());
    assertThat(found.shifted()).isTrue();
    assertThat(found.shots()).isEqualTo(100);
  }

  @Test
  void aSignalThatHasGoneIsFound() {
    assertThat(after(Collections.nCopies(40, Double.NaN)).lost()).isTrue();
  }

  @Test
  void fewShotsAndRoundingProveNothing() {
    assertThat(after(campaign(10, 1, 20)).drifted()).isFalse();
    assertThat(
            Drift.movement(INPUT, Collections.nCopies(99, 0.85), Collections.nCopies(99, 0.8501))
                .drifted())
        .isFalse();
  }
}
