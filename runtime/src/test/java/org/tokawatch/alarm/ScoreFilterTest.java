package org.tokawatch.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreFilterTest {
  @ParameterizedTest
  @CsvSource({"1, 0", "3, 0", "4, 0.3", "6, 0.6"})
  void theScoreFirstCrossesAThresholdWhenAPlainCounterFills(int hold, double hysteresis) {
    SplittableRandom random = new SplittableRandom(hold);
    for (int trial = 0; trial < 300; trial++) {
      float threshold = random.nextFloat(0.1f, 0.9f);
      ScoreFilter filter = new ScoreFilter(new AlarmRule(0, hold, hysteresis, threshold));
      for (int tick = 0, counter = 0; tick < 60 && counter < hold; tick++) {
        float risk = random.nextFloat();
        counter =
            risk >= threshold ? counter + 1 : risk < threshold * (1 - hysteresis) ? 0 : counter;
        assertThat(filter.next(risk) >= threshold).isEqualTo(counter == hold);
      }
    }
  }

  @Test
  void smoothingApproachesAStepGeometrically() {
    ScoreFilter filter = new ScoreFilter(new AlarmRule(3, 1, 0, 1));
    for (int tick = 1; tick < 10; tick++) {
      assertThat((double) filter.next(1)).isCloseTo(1 - Math.pow(0.75, tick), within(1e-6));
    }
  }

  @Test
  void windowsAreReadFromBoundsOrByName() {
    assertThat(WarningWindow.parse("10ms..0.1 s")).isEqualTo(new WarningWindow(0.01, 0.1));
    assertThat(WarningWindow.parse("FRNN")).isEqualTo(new WarningWindow(0.03, 1.024));
    assertThat(WarningWindow.parse("50ms..").max()).isInfinite();
    assertThatThrownBy(() -> WarningWindow.parse("10..100ms")).hasMessageContaining("no unit");
  }
}
