package org.tokawatch.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.export.Exports;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.StateMonitor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.train.Settings;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

/** What every family must do as a classifier of states. */
@ParameterizedClass
@MethodSource("families")
class StateConformanceTest {
  private static final Split SPLIT = RmpSimulator.shots(14, 3).inMemory().split(0.3);
  private static final Map<String, Classifier> FITTED = new HashMap<>();

  private final String family;
  private final Classifier classifier;
  private final Shot shot = SPLIT.test().load(SPLIT.test().ids().getFirst());

  static Stream<String> families() {
    return Families.names().stream().filter(name -> !Families.named(name).isRule());
  }

  StateConformanceTest(String family) {
    this.family = family;
    classifier = FITTED.computeIfAbsent(family, _ -> fit(3));
  }

  private Classifier fit(int threads) {
    Map<String, String> small =
        new HashMap<>(Map.of("trees", "30", "max_rows", "3000", "updates", "60", "members", "2"));
    small.putAll(Map.of("trials", "2", "folds", "2"));
    small.keySet().retainAll(Settings.of(Families.named(family)).keySet());
    return StateMethod.configure(
            Training.of(Families.named(family)).signals("h_alpha", "li").with(Workers.of(threads)),
            List.of(family),
            small,
            0)
        .getFirst()
        .fit(SPLIT.train());
  }

  private float[][] probabilities(Shot played) {
    return StateTrace.of(classifier, played).probabilities();
  }

  @Test
  void itBeatsItsBaselinesOnUnseenShots() {
    List<StateEvaluation.Entry> entries =
        StateEvaluations.evaluate(classifier, SPLIT.test(), Workers.all()).entries();
    assertThat(entries.getFirst().card().matrix().kappa())
        .isGreaterThan(0.4)
        .isGreaterThan(entries.getLast().card().matrix().kappa());
  }

  @Test
  void cuttingAShotShortChangesNoEarlierAnswer() {
    Shot cut =
        shot.with(States.NONE)
            .withSignals(
                (_, signal) ->
                    new Signal(
                        Arrays.copyOf(signal.times(), 777), Arrays.copyOf(signal.values(), 777)));
    assertThat(probabilities(cut)).isDeepEqualTo(Arrays.copyOf(probabilities(shot), 777));
  }

  @Test
  void theDetectorsGainChangesAlmostNoAnswer() {
    int[] plain = StateTrace.of(classifier, shot).states();
    int[] bright =
        StateTrace.of(
                classifier,
                shot.withSignals(
                    (name, signal) ->
                        name.equals("h_alpha") ? signal.map(value -> 60 * value) : signal))
            .states();
    assertThat(IntStream.range(0, plain.length).filter(row -> plain[row] != bright[row]).count())
        .isLessThan(plain.length / 200);
  }

  @Test
  void itIsTheSameOnOneThreadAndAfterSaving(@TempDir Path folder) {
    fit(1).save(folder.resolve("saved.tkw"));
    assertThat(
            StateTrace.of((Classifier) Stored.load(folder.resolve("saved.tkw")), shot)
                .probabilities())
        .isDeepEqualTo(probabilities(shot));
  }

  @Test
  void lostSignalsStillGiveProbabilities() {
    for (float[] row :
        probabilities(shot.withSignals((_, signal) -> signal.map(_ -> Double.NaN)))) {
      assertThat(row[0] + row[1] + row[2] + row[3]).isCloseTo(1, within(1e-5f));
    }
  }

  @Test
  void aStepAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    StateMonitor monitor = classifier.monitor();
    float[] sample = new float[2];
    long bytes = -1;
    for (int round = 0; round < 2000 && bytes != 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      monitor.reset();
      for (int row = 0; row < 200; row++) {
        Arrays.fill(sample, row % 17 == 0 ? 3 : 1);
        monitor.step(row / 1e3, sample);
      }
      bytes = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(bytes).isZero();
  }

  private List<Shot.Rows> recorded() {
    return Exports.recorded(classifier, SPLIT.test().spread(1));
  }

  @Test
  void itsCGivesTheSameScoresAndStatuses(@TempDir Path folder)
      throws IOException, InterruptedException {
    Exports.assertCAgrees(classifier, recorded(), folder);
  }

  @Test
  void onnxRuntimeGivesTheSameScores() throws OrtException {
    Exports.assertOnnxAgrees(classifier, recorded());
  }
}
