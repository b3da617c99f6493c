package org.tokawatch.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tokawatch.base.Quantiles;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;

class SignalFaultTest {
  private static final Input INPUT = Input.plain("x", 1);
  private static final int ROWS = 1000;

  /** What becomes of a signal that counts its rows, which are a millisecond apart. */
  private static float[] harmed(SignalFault.Kind kind, double size) {
    double[] times = IntStream.range(0, ROWS).mapToDouble(row -> row / 1e3).toArray();
    float[] values = new float[ROWS];
    IntStream.range(0, ROWS).forEach(row -> values[row] = (float) row);
    Shot shot =
        new Shot(new ShotId("", 1), Label.safe("test"), Map.of("x", new Signal(times, values)));
    Sampling sampling = new Sampling(1e-3, 10, List.of(INPUT), Optional.empty(), List.of(), false);
    Shot harmed = new SignalFault(INPUT, kind, size).apply(shot, sampling, 0);
    assertThat(harmed.times()).isEqualTo(times);
    assertThat(values[ROWS - 1]).isEqualTo(ROWS - 1f);
    return harmed.signal("x").orElseThrow().values();
  }

  @Test
  void aSignalIsLostAndFrozenFromOneMomentWithinTheShot() {
    float[] lost = harmed(SignalFault.Kind.LOST, 0);
    float[] frozen = harmed(SignalFault.Kind.FROZEN, 0);
    float last = frozen[ROWS - 1];
    assertThat(last).isBetween(99f, 500f);
    for (int row = 0; row < ROWS; row++) {
      assertThat(frozen[row]).isEqualTo(Math.min((float) row, last));
      assertThat(Float.isNaN(lost[row])).isEqualTo(row > (int) last);
    }
  }

  @Test
  void theOtherFaultsHaveTheirStatedSize() {
    assertThat(harmed(SignalFault.Kind.OFFSET, 7)).startsWith(7, 8, 9);
    assertThat(harmed(SignalFault.Kind.LATE, 2e-3))
        .startsWith(Float.NaN, Float.NaN, 0, 1)
        .endsWith(997);
    float[] noisy = harmed(SignalFault.Kind.NOISY, 3);
    double[] errors =
        IntStream.range(0, ROWS).mapToDouble(row -> noisy[row] - (double) row).toArray();
    assertThat(Quantiles.of(errors).deviation()).isBetween(2.7, 3.3);
  }
}
