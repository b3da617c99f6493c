package org.tokawatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class BlendTest {
  private static Blend.Part part(int feature, double share) {
    return new Blend.Part(new int[] {feature}, share, new OneFeature(1, 0, true));
  }

  /** The values 4 and -12 are risks of 3/4 and 1/8, so odds of 3 and 1/7. */
  @Test
  void theOddsAreTheWeightedGeometricMeanOfTheMembers() {
    Model blend = new Blend(3, List.of(part(2, 0.75), part(0, 0.25)));
    double odds = Math.pow(3, 0.75) * Math.pow(1 / 7.0, 0.25);
    assertThat((double) blend.runner().risk(new float[] {-12, 99, 4}))
        .isCloseTo(odds / (1 + odds), within(5e-4));
  }

  @Test
  void partsThatDoNotFitAreRefused() {
    assertThatThrownBy(() -> new Blend(2, List.of(part(2, 1))))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> new Blend(2, List.of(part(0, 1), part(1, 1))))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
