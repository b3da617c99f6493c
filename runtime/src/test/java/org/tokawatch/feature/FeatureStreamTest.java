package org.tokawatch.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.jtransforms.fft.DoubleFFT_1D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeatureStreamTest {
  private static final float NONE = Float.NaN;

  private record Tick(double time, FeatureStream.Readiness readiness, float[] features) {}

  private final List<Tick> ticks = new ArrayList<>();
  private FeatureStream stream;

  private void start(double hold, Optional<Sampling.Arming> arming, Feature... features) {
    Sampling sampling =
        new Sampling(0.005, 64, List.of(Input.plain("x", hold)), arming, List.of(), false);
    stream =
        new FeatureStream(
            new FeaturePlan(
                sampling,
                List.of(new Derived("twice", "(x + x * 3) / 2")),
                List.of(features),
                Scaling.none(features.length)),
            (time, readiness) -> ticks.add(new Tick(time, readiness, stream.features().clone())));
  }

  private void push(double time, float value) {
    stream.push(time, new float[] {value});
  }

  @Test
  void ticksFallOnMultiplesOfTheStepAndHoldTheLastValue() {
    start(1, Optional.empty(), Feature.value("twice"));
    push(0.003, 1);
    push(0.011, 2);
    push((float) 0.015, 3);
    assertThat(ticks).extracting(Tick::time).containsExactly(0.005, 0.01, 0.015);
    assertThat(ticks).extracting(tick -> tick.features[0]).containsExactly(2f, 2f, 6f);
  }

  @Test
  void aValueHeldTooLongIsMissingAndNotZero() {
    start(0.007, Optional.empty(), Feature.value("x"));
    push(0, 4);
    push(0.005, NONE);
    push(0.01, NONE);
    assertThat(ticks).extracting(tick -> tick.features[0]).containsExactly(4f, 4f, NONE);
  }

  @Test
  void losingTheCurrentOrTheClockIsAFault() {
    start(0.007, Optional.of(new Sampling.Arming("x", 10)), Feature.value("x"));
    push(0, 1);
    push(0.005, 20);
    push(0.015, NONE);
    push(1, 20);
    assertThat(ticks)
        .extracting(tick -> tick.readiness.name())
        .containsExactly("UNARMED", "ARMED", "ARMED", "FAULT", "FAULT", "ARMED");
    assertThat(stream.push(0.5, new float[] {20})).isFalse();
  }

  @ParameterizedTest
  @ValueSource(floats = {1, 1e20f})
  void rollingStatisticsMatchHipparchusThroughGapsAndAnOutlier(float scale) {
    start(
        0.001,
        Optional.empty(),
        new Feature("x", Statistic.MEAN, 7),
        new Feature("x", Statistic.SPREAD, 7),
        new Feature("x", Statistic.DIFFERENCE, 3));
    SplittableRandom random = new SplittableRandom(1);
    float[] values = new float[200];
    for (int i = 0; i < values.length; i++) {
      values[i] = i % 11 == 5 ? NONE : scale * (i == 60 ? 1e9f : (float) random.nextGaussian(3, 1));
      push(i * 0.005, values[i]);
    }
    for (int i = 7; i < values.length; i++) {
      DescriptiveStatistics window =
          new DescriptiveStatistics(
              IntStream.rangeClosed(i - 6, i)
                  .mapToDouble(k -> values[k])
                  .filter(Double::isFinite)
                  .toArray());
      assertThat((double) ticks.get(i).features[0])
          .isCloseTo(window.getMean(), withinPercentage(1e-3));
      assertThat((double) ticks.get(i).features[1])
          .isCloseTo(Math.sqrt(window.getPopulationVariance()), withinPercentage(1e-3));
      assertThat(ticks.get(i).features[2]).isEqualTo(Float.valueOf(values[i] - values[i - 3]));
    }
  }

  @Test
  void spectralSpreadMatchesJTransforms() {
    start(1, Optional.empty(), new Feature("x", Statistic.SPECTRAL_SPREAD, 32));
    double[] wave = new SplittableRandom(2).doubles(32).toArray();
    IntStream.range(0, 32).forEach(i -> push(i * 0.005, (float) wave[i]));
    double[] spectrum = Arrays.copyOf(wave, 64);
    new DoubleFFT_1D(32).realForwardFull(spectrum);
    DescriptiveStatistics amplitudes =
        new DescriptiveStatistics(
            IntStream.rangeClosed(1, 16)
                .mapToDouble(f -> Math.hypot(spectrum[2 * f], spectrum[2 * f + 1]))
                .toArray());
    assertThat((double) ticks.getLast().features[0])
        .isCloseTo(Math.sqrt(amplitudes.getPopulationVariance()), withinPercentage(0.01));
  }
}
