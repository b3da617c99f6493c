package org.tokawatch.train.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.explain.Explainer;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.Statistic;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.StateTraining;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.ShotLstm;
import org.tokawatch.work.Workers;

class StateAutoTest {
  private static final Training QUICK = Training.of(new StateAuto(2, 2));

  /** The state is whether a random level is high. Shot 0 ends in a state of its own. */
  private static Shots levels(int count, double step) {
    return Shots.of(
        "levels",
        IntStream.range(0, count)
            .mapToObj(
                number -> {
                  SplittableRandom random = Seeds.random(1, number);
                  double[] times = IntStream.range(0, 200).mapToDouble(i -> i * step).toArray();
                  float[] values = new float[times.length];
                  List<String> names = new ArrayList<>();
                  for (int row = 0; row < values.length; row++) {
                    boolean high = random.nextBoolean();
                    values[row] = (high ? 2 : 1) + random.nextFloat() / 4;
                    names.add(number == 0 && row >= 190 ? "odd" : high ? "high" : "low");
                  }
                  return new Shot(
                      new ShotId("", number),
                      Label.NONE,
                      Map.of("level", new Signal(times, values)),
                      new States(times, names));
                })
            .toList());
  }

  @Test
  void itSaysWhatItChoseAndKeepsAStateThatOneShotAloneHas() {
    Classifier classifier = StateTraining.of(QUICK).fit(levels(6, 1e-3));
    assertThat(classifier.origin().family()).isEqualTo("auto");
    assertThat(classifier.rule().classes()).containsExactly("high", "low", "odd");
    assertThat(classifier.origin().settings()).containsEntry("trials", "2");
    assertThat(classifier.origin().settings().get("chosen")).isIn("boosting", "mlp");
    assertThat(classifier.origin().notes().getFirst())
        .startsWith("auto chose " + classifier.origin().settings().get("chosen"))
        .contains("of the time that is allowed in a step");
    assertThat(classifier.origin().notes().get(1))
        .contains("kappas over 2 blocks of 6 shots")
        .doesNotContain("passed over");
  }

  @Test
  void oneShotGetsTreesWithoutATrial() {
    Classifier classifier = StateTraining.of(Training.of(Auto.defaults())).fit(levels(1, 1e-3));
    assertThat(classifier.origin().settings()).containsEntry("chosen", "boosting");
    assertThat(classifier.origin().notes().getFirst()).contains("without a trial");
  }

  @Test
  void aStepThatNothingFitsInIsRefusedOnlyForLiveUse() {
    Shots fast = levels(4, 2e-7);
    assertThatThrownBy(() -> StateTraining.of(QUICK).fit(fast))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Lengthen --step");
    assertThat(StateTraining.of(QUICK).offline(true).fit(fast).plan().offline()).isTrue();
  }

  /** The state is the level 3 ticks later, which only a reading from the end can know. */
  @Test
  void anOfflineBlendReadsAheadAfterSavingAndCanBeExplained(@TempDir Path folder) {
    Shots shots =
        levels(9, 1e-3)
            .keep(id -> id.number() > 0)
            .mapped(
                shot -> {
                  List<String> names = new ArrayList<>(shot.states().names());
                  Collections.rotate(names, -3);
                  return shot.with(new States(shot.times(), names));
                });
    List<Feature> value = List.of(Feature.value("level"));
    Trainer both = new ShotLstm(16, true, Schedule.plain(200, 4, 0.02));
    Committee committee =
        new Committee(
            List.of(
                new Committee.Seat(
                    StateMembers.TREES, List.of(new Feature("level", Statistic.SPREAD, 64))),
                new Committee.Seat(new Member("bilstm", both, FeatureSet.VALUES, 1), value)));
    Split split = shots.split(0.2);
    StateTraining.of(Training.of(committee))
        .offline(true)
        .fit(split.train())
        .save(folder.resolve("blend.tkw"));
    Classifier saved = (Classifier) Stored.load(folder.resolve("blend.tkw"));

    assertThat(
            StateEvaluations.evaluate(saved, split.test(), Workers.ONE)
                .entries()
                .getFirst()
                .card()
                .matrix()
                .kappa())
        .isGreaterThan(0.8);
    assertThat(Explainer.of(saved).explain(split.test(), Workers.ONE).shots())
        .hasSize(split.test().size());
    assertThatThrownBy(saved::monitor).isInstanceOf(BadInputException.class);
  }
}
