package org.tokawatch.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.stat.inference.MannWhitneyUTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.shot.Label;

class ScoringTest {
  private static final WarningWindow WINDOW = WarningWindow.ofMillis(10, 100);

  private static Outcome outcome(Label label, Trace trace) {
    return Outcome.of(
        new HeldOut.TestShot("", 1, label.time(), label.mitigationTime(), "", "", 1),
        trace.response(label, WINDOW, 0.5f),
        WINDOW);
  }

  @ParameterizedTest
  @CsvSource({
    "0.899, PREMATURE",
    "0.9, ON_TIME",
    "0.99, ON_TIME",
    "0.991, TARDY",
    "1, TARDY",
    "1.001, MISSED"
  })
  void theFirstAlarmDecides(float alarm, Outcome expected) {
    Trace trace =
        new Trace(new double[] {0, alarm, alarm + 0.0005}, new float[] {0, 0.5f, 1}, false);
    assertThat(outcome(Label.disruptive(1, "", "test"), trace)).isEqualTo(expected);
    assertThat(outcome(Label.safe("test"), trace)).isEqualTo(Outcome.FALSE_ALARM);
  }

  @Test
  void aSafeShotThatCouldNotBeWatchedIsNotQuiet() {
    assertThat(outcome(Label.safe("test"), new Trace(new double[1], new float[1], false)))
        .isEqualTo(Outcome.QUIET);
    assertThat(outcome(Label.safe("test"), new Trace(new double[1], new float[1], true)))
        .isEqualTo(Outcome.UNJUDGED);
    assertThat(outcome(Label.safe("test"), Trace.EMPTY)).isEqualTo(Outcome.UNJUDGED);
    assertThat(outcome(Label.disruptive(1, "", "test"), Trace.EMPTY)).isEqualTo(Outcome.MISSED);
  }

  @Test
  void mitigationThatComesWithTheDisruptionDoesNotHideIt() {
    assertThat(new Label(Label.Kind.DISRUPTIVE, 1, "", false, 1.003, "test").isDisruptive())
        .isTrue();
    assertThat(new Label(Label.Kind.DISRUPTIVE, 1, "", false, 0.99, "test").end()).isEqualTo(0.99);
  }

  /** Newcombe, Statistics in Medicine 17 (1998) 857, gives these by Wilson's method. */
  @ParameterizedTest
  @CsvSource({
    "81, 263, 0.2553, 0.3662",
    "15, 148, 0.0624, 0.1605",
    "0, 20, 0, 0.1611",
    "1, 29, 0.0061, 0.1718"
  })
  void intervalsAreWilsons(int count, int total, double low, double high) {
    assertThat(new Rate(count, total).low()).isCloseTo(low, within(1e-4));
    assertThat(new Rate(count, total).high()).isCloseTo(high, within(1e-4));
  }

  @Test
  void pairedIntervalsCoverTheTrueDifference() {
    SplittableRandom random = new SplittableRandom(1);
    long covered =
        IntStream.range(0, 2000)
            .filter(
                _ -> {
                  double[] draws = random.doubles(80).toArray();
                  Difference difference =
                      new Difference(
                          (int) Arrays.stream(draws).filter(u -> u < 0.2).count(),
                          (int) Arrays.stream(draws).filter(u -> u > 0.92).count(),
                          80);
                  return difference.low() <= 0.12 && 0.12 <= difference.high();
                })
            .count();
    assertThat(covered / 2000.0).isBetween(0.935, 0.97);
  }

  private static List<Response> peaking(double[] peaks) {
    return Arrays.stream(peaks)
        .mapToObj(
            peak ->
                new Response(
                    Float.NEGATIVE_INFINITY, (float) peak, (float) peak, Double.NaN, false))
        .toList();
  }

  @Test
  void aucIsMannAndWhitneysWithTies() {
    SplittableRandom random = new SplittableRandom(1);
    double[] disruptive = random.ints(70, 3, 15).asDoubleStream().toArray();
    double[] safe = random.ints(50, 0, 10).asDoubleStream().toArray();
    assertThat(new Sweep(peaking(disruptive), peaking(safe)).auc())
        .isCloseTo(
            1 - new MannWhitneyUTest().mannWhitneyU(disruptive, safe) / (70 * 50), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(ints = {19, 39, 100})
  void theThresholdKeepsTheBudgetInExpectation(int safeShots) {
    SplittableRandom random = new SplittableRandom(safeShots);
    double falseAlarms =
        IntStream.range(0, 3000)
            .mapToDouble(
                _ ->
                    1
                        - new Sweep(List.of(), peaking(random.doubles(safeShots).toArray()))
                            .lowestWithin(0.05))
            .average()
            .orElseThrow();
    assertThat(falseAlarms).isCloseTo(0.05, within(0.003));
  }
}
