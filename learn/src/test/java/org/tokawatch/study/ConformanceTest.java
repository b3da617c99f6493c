package org.tokawatch.study;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.export.Exports;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Status;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Training;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.work.Workers;

/** What every model family must do. A family that is added to {@link Families} is tested here. */
@ParameterizedClass
@MethodSource("org.tokawatch.study.Families#names")
class ConformanceTest {
  private static final Split SPLIT =
      Simulator.shots(Machine.SHORT_PULSE, 200, 5).inMemory().split(0.5);
  private static final Map<String, Predictor> FITTED = new HashMap<>();

  private final String family;
  private final Predictor predictor;
  private final Shot shot =
      SPLIT.test().load(SPLIT.test().where(Label::isDisruptive).ids().getFirst());

  ConformanceTest(String family) {
    this.family = family;
    predictor = FITTED.computeIfAbsent(family, _ -> fit(3));
  }

  private Predictor fit(int threads) {
    return Training.of(family.equals(Auto.NAME) ? new Auto(4, 2) : Families.named(family))
        .warning(WarningWindow.ofMillis(2, 20))
        .step(0.001)
        .falseAlarms(0.1)
        .with(Workers.of(threads))
        .fit(SPLIT.train());
  }

  private static Signal mapped(Signal signal, IntToDoubleFunction value) {
    float[] values = new float[signal.size()];
    IntStream.range(0, values.length).forEach(i -> values[i] = (float) value.applyAsDouble(i));
    return new Signal(signal.times(), values);
  }

  private float[] scores(Shot played) {
    return Trace.of(predictor, played).scores();
  }

  @Test
  void itHasSkillOnUnseenShots() {
    Scorecard card = Scorecard.of(predictor, SPLIT.test(), predictor.provenance().goal().window());
    assertThat(card.sweep().auc()).isGreaterThan(Families.named(family).isRule() ? 0.4 : 0.58);
    assertThat(card.onTime().count()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {101, 152, 233})
  void cuttingAShotShortChangesNoEarlierScore(int rows) {
    float[] cut =
        scores(
            shot.withSignals(
                (_, signal) ->
                    new Signal(
                        Arrays.copyOf(signal.times(), rows),
                        Arrays.copyOf(signal.values(), rows))));
    assertThat(cut).hasSizeGreaterThan(20).isEqualTo(Arrays.copyOf(scores(shot), cut.length));
  }

  @Test
  void negatingTheCurrentChangesNoScore() {
    assertThat(
            scores(
                shot.withSignals(
                    (name, signal) ->
                        name.equals("ip") ? mapped(signal, i -> -signal.values()[i]) : signal)))
        .isEqualTo(scores(shot));
  }

  @Test
  void aSavedPredictorScoresTheSame(@TempDir Path folder) {
    predictor.save(folder.resolve("saved.tkw"));
    Predictor loaded = Predictor.load(folder.resolve("saved.tkw"));
    assertThat(Trace.of(loaded, shot).scores()).isEqualTo(scores(shot));
    assertThat(loaded.provenance()).isEqualTo(predictor.provenance());
  }

  @Test
  void theThreadCountChangesNoByte(@TempDir Path folder) {
    predictor.save(folder.resolve("three.tkw"));
    fit(1).save(folder.resolve("one.tkw"));
    assertThat(folder.resolve("one.tkw")).hasSameBinaryContentAs(folder.resolve("three.tkw"));
  }

  @Test
  void aReusedMonitorStreamsTheScoresAndAlarmOfTheBatch() {
    Monitor monitor = predictor.monitor();
    for (ShotId id : SPLIT.test().spread(20).ids()) {
      Shot next = SPLIT.test().load(id);
      Trace batch = Trace.of(predictor, next);
      monitor.reset();
      next.rows(predictor.plan().sampling().names())
          .play(
              (time, sample) -> {
                Status status = monitor.step(time, sample);
                int tick = (int) (time * 1000 + 1e-6);
                assertThat(monitor.score()).isEqualTo(Float.valueOf(batch.scores()[tick]));
                assertThat(status == Status.ALARM)
                    .isEqualTo(tick >= batch.firstAlarm(predictor.alarm().threshold()));
              });
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, 1e29f})
  void lostOrAbsurdSignalsStillGiveScores(float value) {
    float[] whole = scores(shot);
    float[] damaged =
        scores(
            shot.withSignals(
                (name, signal) ->
                    name.equals("ip")
                        ? signal
                        : mapped(signal, i -> i < 100 ? signal.values()[i] : value)));
    for (int tick = 0; tick < whole.length; tick++) {
      assertThat(damaged[tick] >= 0 && damaged[tick] <= 1).isEqualTo(!Float.isNaN(whole[tick]));
    }
  }

  /** Vectors live in registers only once the code is compiled, so it warms up until they do. */
  @Test
  void aStepAllocatesNothing() {
    Shot.Rows rows = shot.rows(predictor.plan().sampling().names());
    float[] sample = new float[rows.columns().length];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Monitor monitor = predictor.monitor();
    long bytes = -1;
    for (int round = 0; round < 5000 && bytes != 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      monitor.reset();
      for (int row = 0; row < rows.times().length; row++) {
        for (int input = 0; input < sample.length; input++) {
          sample[input] = rows.columns()[input][row];
        }
        monitor.step(rows.times()[row], sample);
      }
      bytes = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(bytes).isZero();
  }

  private List<Shot.Rows> recorded() {
    return Exports.recorded(predictor, SPLIT.test().spread(6));
  }

  @Test
  void itsCGivesTheSameScoresAndStatuses(@TempDir Path folder)
      throws IOException, InterruptedException {
    Exports.assertCAgrees(predictor, recorded(), folder);
  }

  @Test
  void onnxRuntimeGivesTheSameScores() throws OrtException {
    Exports.assertOnnxAgrees(predictor, recorded());
  }
}
