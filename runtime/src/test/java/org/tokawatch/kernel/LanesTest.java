package org.tokawatch.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class LanesTest {
  @Test
  void theExponentialsMatchTheJdks() {
    for (float x = -60; x < 60; x += 0.0137f) {
      assertThat((double) Lanes.exp2(Lanes.all(x)).lane(0))
          .isCloseTo(Math.pow(2, x), withinPercentage(4e-5));
      assertThat((double) Lanes.logistic(x))
          .isCloseTo(1 / (1 + Math.exp(-x)), withinPercentage(2e-5));
    }
  }
}
