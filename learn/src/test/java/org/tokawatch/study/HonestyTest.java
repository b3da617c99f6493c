package org.tokawatch.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Training;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.work.Workers;

/** The ways in which users fool themselves, and what stops each. */
class HonestyTest {
  private static final Shots SHOTS = Simulator.shots(Machine.SHORT_PULSE, 120, 7).inMemory();
  private static final Training FOREST =
      Training.of(new Forest(20, 10, 8, 0, 20_000))
          .warning(WarningWindow.ofMillis(2, 20))
          .step(0.001);

  private static Shots changed(Shots shots, UnaryOperator<Shot> change) {
    return Shots.of("changed", shots.ids().stream().map(shots::load).map(change).toList());
  }

  private static Shots withColumn(String name, ToDoubleBiFunction<Shot, Double> value) {
    return changed(
        SHOTS,
        shot -> {
          double[] times = shot.signals().get("ip").times();
          float[] values = new float[times.length];
          IntStream.range(0, times.length)
              .forEach(i -> values[i] = (float) value.applyAsDouble(shot, times[i]));
          Map<String, Signal> signals = new HashMap<>(shot.signals());
          signals.put(name, new Signal(times, values));
          return new Shot(shot.id(), shot.label(), signals);
        });
  }

  static Stream<ToDoubleBiFunction<Shot, Double>> giveaways() {
    return Stream.of(
        (shot, time) -> shot.label().time() - time,
        (shot, _) -> shot.label().isDisruptive() ? 1 : 0,
        (shot, time) -> shot.label().time() - time < 0.01 ? 1 : 0,
        (shot, _) -> (double) shot.id().number(),
        (shot, time) -> Math.exp(Math.min(0, time - shot.label().end()) / 0.01),
        (_, time) -> 1000 * time);
  }

  @ParameterizedTest
  @MethodSource("giveaways")
  void aColumnThatGivesTheAnswerAwayIsNoFeature(ToDoubleBiFunction<Shot, Double> column) {
    Predictor predictor = FOREST.fit(withColumn("x7", column));
    assertThat(predictor.plan().signals()).contains("sxr").doesNotContain("x7");
    assertThat(predictor.provenance().notes()).anyMatch(note -> note.contains("x7"));
  }

  @Test
  void trainingShotsAreLeftOutOfATestEvenUnderOtherNumbers() {
    Split split = SHOTS.split(0.25);
    Predictor predictor = FOREST.fit(split.train());
    Shots renumbered =
        changed(
            SHOTS,
            shot -> new Shot(new ShotId("", shot.id().number() + 5), shot.label(), shot.signals()));
    Evaluation evaluation =
        Evaluations.evaluate(predictor, renumbered, predictor.provenance().goal(), Workers.all());
    assertThat(evaluation.models().getFirst().card().results())
        .extracting(result -> result.shot().number() - 5)
        .isEqualTo(split.test().ids().stream().map(ShotId::number).toList());
  }

  @Test
  void onItsOwnShotsAPredictorShowsTheHeldOutFigures(@TempDir Path folder) {
    Split split = SHOTS.split(0.25);
    Evaluations.trainAndTest(FOREST, SHOTS, split).save(folder.resolve("all.tkw"));
    Predictor loaded = Predictor.load(folder.resolve("all.tkw"));
    Evaluation recalled =
        Evaluations.evaluate(loaded, SHOTS, loaded.provenance().goal(), Workers.all());
    assertThat(recalled.models().getFirst().card())
        .isEqualTo(
            Scorecard.of(
                FOREST.fit(split.train()), split.test(), loaded.provenance().goal().window()));
    assertThat(recalled.baselines()).extracting(Entry::name).containsExactly("clock", "one-signal");
  }

  @Test
  void aModelWithNothingToLearnIsSaidNotToBeatTheBaselines() {
    SplittableRandom random = new SplittableRandom(1);
    Shots noise = withColumn("noise", (_, _) -> random.nextGaussian());
    assertThat(Comparison.of(List.of(FOREST.signals("noise"))).run(noise, noise.folds(3)).verdict())
        .anyMatch(sentence -> sentence.startsWith("forest does not beat"));
  }

  @Test
  void aSignalOnAnotherScaleIsRefused() {
    Predictor predictor = FOREST.fit(SHOTS);
    assertThatThrownBy(() -> Compatibility.check(predictor, withColumn("ip", (_, _) -> 80)))
        .hasMessageContaining("'ip' is typically 80");
  }

  @Test
  void withNoSafeShotsItTrainsAndFalseAlarmsAreNotMeasurable() {
    Shots disruptive = SHOTS.where(Label::isDisruptive);
    Evaluation evaluation = Comparison.of(List.of(FOREST)).run(disruptive, disruptive.folds(3));
    assertThat(evaluation.verdict().getFirst()).contains("not measurable");
    assertThat(evaluation.models().getFirst().card().onTime().value()).isGreaterThan(0.3);
  }

  @Test
  void recalibratedTrainingShotsWithTheirStartCutOffAreStillKnown() {
    Shots again =
        changed(
            SHOTS.where(Label::isSafe),
            shot -> {
              Map<String, Signal> signals = new HashMap<>(shot.signals());
              signals.replaceAll(
                  (_, signal) -> {
                    float[] values = Arrays.copyOfRange(signal.values(), 50, signal.size());
                    IntStream.range(0, values.length).forEach(i -> values[i] *= 1.01f);
                    return new Signal(
                        Arrays.copyOfRange(signal.times(), 50, signal.size()), values);
                  });
              return new Shot(shot.id(), shot.label(), signals);
            });
    assertThat(Fingerprints.unseen(FOREST.fit(SHOTS), again, Workers.all()).shots().ids())
        .isEmpty();
  }
}
