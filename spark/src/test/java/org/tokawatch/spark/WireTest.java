package org.tokawatch.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.SignalFault;
import org.tokawatch.evolve.Contest;
import org.tokawatch.evolve.Evolution;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.predictor.Availability;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.search.TrialLog;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.AutoLabels;
import org.tokawatch.study.Comparison;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.study.FaultTrial;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.study.StateMethod;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.threshold.Threshold;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

class WireTest {
  @TempDir static Path folder;

  private static Shots written(String name, Shots shots) {
    shots.write(folder.resolve(name));
    return Shots.read(folder.resolve(name));
  }

  /** Runs the work on threads and through bytes, which must have been used. */
  private static void assertSame(Function<Workers, Object> work) {
    ByteSpreader spreader = new ByteSpreader();
    assertThat(work.apply(Workers.of(2).sendingTo(spreader)))
        .usingRecursiveComparison()
        .withComparatorForType(Double::compare, Double.class)
        .withComparatorForType(Float::compare, Float.class)
        .isEqualTo(work.apply(Workers.of(2)));
    assertThat(spreader.waves).isNotEmpty();
  }

  @Test
  void aLambdaIsRefused() {
    Job<Integer, Integer> lambda = item -> item;
    assertThatThrownBy(() -> Wire.pack(lambda)).hasCauseInstanceOf(NotSerializableException.class);
  }

  @Test
  void shotsKeepTheirChoiceAndTheirDelays() {
    Shots sent =
        written("delayed.csv", Simulator.shots(Machine.SHORT_PULSE, 6, 1))
            .spread(3)
            .available(new Availability(Map.of("ip", 0.002), Map.of()));
    Shots received = Wire.unpack(Wire.pack(sent));
    assertThat(received.ids()).isEqualTo(sent.ids());
    ShotId id = sent.ids().getLast();
    assertThat(received.load(id).signals().get("ip").times())
        .isEqualTo(sent.load(id).signals().get("ip").times())
        .isNotEqualTo(sent.undelayed().load(id).signals().get("ip").times());
  }

  @Test
  void aWorkerNoticesOtherValuesOtherLabelsAndNoFile() throws IOException {
    Shots shots = Simulator.shots(Machine.SHORT_PULSE, 4, 1);
    SharedShots.Archive archive = SharedShots.of(written("changed.csv", shots)).archive();
    assertThat(archive.open().get().ids()).isEqualTo(shots.ids());
    for (Shots other :
        List.of(
            shots.mapped(shot -> shot.with("ip", shot.signals().get("ip").map(ip -> ip + 100))),
            shots.relabelled(_ -> Label.safe("a rule")))) {
      written("changed.csv", other);
      assertThatThrownBy(archive.open()::get)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("changed.csv holds other shots");
    }
    Files.delete(folder.resolve("changed.csv"));
    assertThatThrownBy(archive.open()::get)
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("On a Spark worker");
  }

  @Test
  void everyFamilysTrainingCanBeSent() {
    for (Trainer trainer : Families.ALL) {
      Training received = Wire.unpack(Wire.pack(Training.of(trainer).step(0.001)));
      assertThat(received.trainer()).isEqualTo(trainer);
      assertThat(received.options()).isEqualTo(Training.of(trainer).step(0.001).options());
    }
  }

  @Test
  void comparisonsFaultsAndEvolutionsAreTheSameThroughBytes() {
    Shots shots = written("shots.csv", Simulator.shots(Machine.SHORT_PULSE, 60, 1));
    Training common = Training.of(Apodis.defaults()).step(0.001).signals("ip", "p_rad", "sxr");
    Training rule = common.with(Threshold.defaults());
    assertSame(
        workers ->
            Comparison.of(List.of(rule.with(workers))).run(shots, shots.folds(2)).entries().stream()
                .map(Entry::card)
                .toList());
    Predictor predictor = rule.fit(shots.split(0.2).train());
    assertSame(
        workers ->
            FaultTrial.of(
                predictor,
                Evaluations.evaluate(predictor, shots, predictor.provenance().goal(), workers),
                SignalFault.Sizes.usualFor(predictor),
                0,
                workers));
    assertSame(
        workers -> {
          Evolved evolved =
              new Evolution(4, 2).run(new Contest(common.with(workers), shots, TrialLog.none()));
          return List.of(evolved.generations(), evolved.playoff());
        });
  }

  @Test
  void statesAreTheSameThroughBytes() {
    Shots simulated = RmpSimulator.shots(3, 1);
    Shots shots = written("states.csv", simulated);
    Shots bare = written("bare.csv", simulated.spread(1).mapped(shot -> shot.with(States.NONE)));
    Function<Workers, List<StateMethod>> methods =
        workers ->
            StateMethod.configure(
                Training.of(Forest.defaults()).signals("h_alpha").with(workers),
                List.of("forest"),
                Map.of("trees", "2", "max_rows", "1000", "features", "values"),
                0);
    assertSame(
        workers -> StateEvaluations.compare(methods.apply(workers), shots, shots.folds(2)).test());
    Classifier classifier = methods.apply(Workers.ONE).getFirst().fit(shots);
    assertSame(workers -> AutoLabels.of(classifier, bare, 0.5, workers));
  }
}
