package org.tokawatch.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.model.Model;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.symbolic.Criterion;
import org.tokawatch.train.Training;

class BoundaryTest {
  private static BoundaryFindings search(Shots shots, Training training) {
    return new BoundarySearch(training, 0.6, Criterion.BIC, 0).run(shots.split(0.25));
  }

  private static BoundaryFindings search(String model, Shots shots) {
    return search(
        shots,
        Training.of(BoundarySearch.standIn(model))
            .signals("y", "x")
            .warning(WarningWindow.ofMillis(10, 300)));
  }

  /** The share of fresh points that the equation puts on their true side. */
  private static double right(
      BoundaryFindings found, Bounds first, Bounds second, DoubleBinaryOperator margin) {
    Model.Runner equation = found.equation().orElseThrow().predictor().model().runner();
    SplittableRandom random = new SplittableRandom(2);
    return Stream.generate(
                () ->
                    new float[] {
                      (float) random.nextDouble(first.low(), first.high()),
                      (float) random.nextDouble(second.low(), second.high())
                    })
            .limit(5000)
            .filter(
                point ->
                    (equation.risk(point) >= 0.5) == (margin.applyAsDouble(point[1], point[0]) > 0))
            .count()
        / 5000.0;
  }

  static Stream<Arguments> curves() {
    return Stream.of(
        Arguments.of("svm", (DoubleBinaryOperator) (x, y) -> y - 1.1 - 0.3 * Math.sin(4 * x)),
        Arguments.of(
            "svm", (DoubleBinaryOperator) (x, y) -> Math.hypot(x - 1, 1.3 * (y - 1)) - 0.7),
        Arguments.of(
            "svm", (DoubleBinaryOperator) (x, y) -> Math.hypot(x - 1, Math.max(0, y - 0.8)) - 0.6),
        Arguments.of("forest", (DoubleBinaryOperator) (x, y) -> 0.6 / x + 0.2 - y));
  }

  @ParameterizedTest
  @MethodSource("curves")
  void itRecoversOpenClosedAndFoldedCurves(String model, DoubleBinaryOperator margin) {
    BoundaryFindings found = search(model, Wanderers.beyond(margin, 0.04, 0.12, 300, 1));
    assertThat(right(found, new Bounds(0.2, 1.8), new Bounds(0.2, 1.8), margin))
        .isGreaterThan(model.equals("svm") ? 0.95 : 0.9);
    assertThat(found.scorecard().models().getFirst().card().onTime().value()).isGreaterThan(0.85);
  }

  @Test
  void itRecoversTheSimulatorsLockedModeCurveAndIsSaneFarOutsideIt() {
    Shots shots =
        Simulator.shots(Machine.LARGE, 600, 2)
            .mapped(shot -> shot.withSignals((_, signal) -> signal.every(5)))
            .inMemory();
    BoundaryFindings found =
        search(shots, Training.of(BoundarySearch.standIn("svm")).signals("n_equal_1_mode", "li"));
    assertThat(
            right(
                found,
                new Bounds(0, 3e-3),
                new Bounds(0.7, 1.3),
                (li, mode) -> mode - Machine.LARGE.lockedModeLimit(li)))
        .isGreaterThan(0.95);
    Model.Runner equation = found.equation().orElseThrow().predictor().model().runner();
    for (float li : new float[] {-Float.MAX_VALUE, 0, 50, Float.MAX_VALUE, Float.NaN}) {
      assertThat(equation.risk(new float[] {1e30f, li})).isBetween(0.99f, 1f);
      assertThat(equation.risk(new float[] {-1e30f, li})).isStrictlyBetween(0f, 0.01f);
    }
  }

  @Test
  void whereDisruptionsComeAtRandomItInventsNoEquation() {
    SplittableRandom random = new SplittableRandom(3);
    BoundaryFindings found =
        search(
            "svm",
            Wanderers.beyond((_, _) -> random.nextDouble() < 0.003 ? 1 : -1, 0.04, 0.12, 200, 1));
    assertThat(found.equation()).isEmpty();
    assertThat(found.problem().orElseThrow()).contains("no 60% contour");
  }
}
