package org.tokawatch.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class LanesTest {
  @Test
  void theExponentialsMatchTheJdks() {
    for (float x = -39; x < 29; x += 0.0137f) {
      float[] lanes = new float[Lanes.WIDTH];
      lanes[0] = x;
      Exponentials.exp2(lanes, 0, lanes.length);
      assertThat((double) lanes[0]).isCloseTo(Math.pow(2, x), withinPercentage(4e-5));
      assertThat((double) Lanes.logistic(x))
          .isCloseTo(1 / (1 + Math.exp(-x)), withinPercentage(2e-5));
    }
  }
}
