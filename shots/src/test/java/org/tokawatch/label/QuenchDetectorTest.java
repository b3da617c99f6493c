package org.tokawatch.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;

class QuenchDetectorTest {
  private static final QuenchDetector LARGE = QuenchDetector.scaledTo(3e6, 10);

  /** A current through the given corners, as pairs of seconds and megaamperes. */
  private static Label label(double... corners) {
    double[] times =
        IntStream.rangeClosed(0, (int) (1000 * corners[corners.length - 2]))
            .mapToDouble(i -> i / 1e3)
            .toArray();
    float[] values = new float[times.length];
    for (int i = 0, c = 0; i < times.length; i++) {
      c += times[i] > corners[c + 2] ? 2 : 0;
      values[i] =
          (float)
              (1e6
                  * (corners[c + 1]
                      + (corners[c + 3] - corners[c + 1])
                          * (times[i] - corners[c])
                          / (corners[c + 2] - corners[c])));
    }
    return LARGE.label(
        new Shot(new ShotId("", 1), Label.NONE, Map.of("ip", new Signal(times, values))));
  }

  @Test
  void theDisruptionIsAtTheOnsetWhateverTheSignOrUndershoot() {
    assertThat(label(0, 0, 2, 3, 5, 3, 5.03, -0.4, 5.2, 0, 6, 0).time())
        .isCloseTo(5, within(0.002));
    assertThat(label(0, 0, 2, -3, 5, -3, 5.03, 0, 6, 0).time()).isCloseTo(5, within(0.002));
  }

  @Test
  void aQuenchInTheRampDownCountsOnlyAboveTheFloor() {
    assertThat(label(0, 0, 2, 3, 5, 3, 8, 0.9, 8.02, 0, 9, 0).time()).isCloseTo(8, within(0.002));
    assertThat(label(0, 0, 2, 3, 5, 3, 8, 0.2, 8.01, 0, 9, 0).kind()).isEqualTo(Label.Kind.SAFE);
  }

  @Test
  void aRecordThatEndsBeforeTheCurrentFallsIsUnknown() {
    assertThat(label(0, 0, 2, 3, 5, 3).kind()).isEqualTo(Label.Kind.UNKNOWN);
  }

  @ParameterizedTest
  @EnumSource
  void itFindsTheSimulatorsDisruptionsOnEverySize(Machine machine) {
    Shots truth = Simulator.shots(machine, 60, 3).inMemory();
    Shots detected = Labelling.detect(truth);
    assertThat(truth.where(Label::isDisruptive).size()).isBetween(10, 40);
    for (ShotId id : truth.ids()) {
      assertThat(detected.label(id).kind()).as("%s", id).isEqualTo(truth.label(id).kind());
      if (truth.label(id).isDisruptive()) {
        assertThat(detected.label(id).time())
            .isCloseTo(
                truth.label(id).time(), within(machine == Machine.SHORT_PULSE ? 0.001 : 0.005));
      }
    }
  }
}
