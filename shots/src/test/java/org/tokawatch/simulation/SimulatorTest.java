package org.tokawatch.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;

class SimulatorTest {
  @ParameterizedTest
  @EnumSource
  void everyCauseOccurs(Machine machine) {
    assertThat(Simulator.shots(machine, 300, 1).where(Label::isDisruptive).labels().values())
        .extracting(Label::cause)
        .contains(
            "locked mode",
            "density limit",
            "radiative collapse",
            "low q95",
            "vertical displacement");
  }

  @Test
  void lockedModesDisruptOnTheKnownCurve() {
    Shots locked =
        Simulator.shots(Machine.LARGE, 200, 1).where(label -> label.cause().equals("locked mode"));
    Quantiles ratios =
        Quantiles.of(
            locked.ids(),
            id -> {
              Shot shot = locked.load(id);
              int last = shot.signals().get("li").indexAt(shot.label().time());
              return shot.signals().get("n_equal_1_mode").values()[last]
                  / Machine.LARGE.lockedModeLimit(shot.signals().get("li").values()[last]);
            });
    assertThat(ratios.median()).isCloseTo(1, within(0.08));
  }

  @Test
  void foldsAreBlocksOfConsecutiveShotsAsInNumPy() {
    Shots shots = Simulator.shots(Machine.SHORT_PULSE, 11, 0);
    assertThat(shots.folds(3))
        .extracting(fold -> fold.test().ids())
        .containsExactly(
            shots.ids().subList(0, 4), shots.ids().subList(4, 8), shots.ids().subList(8, 11));
  }
}
