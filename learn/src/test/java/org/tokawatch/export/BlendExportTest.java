package org.tokawatch.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Model;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Device;
import org.tokawatch.train.Settings;
import org.tokawatch.train.StateLesson;
import org.tokawatch.train.StateTraining;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.net.Mlp;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.ShotLstm;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.work.Workers;

/** A blend whose members read different features, whatever {@link Auto} may choose elsewhere. */
class BlendExportTest {
  private static final Shots SHOTS = Simulator.shots(Machine.SHORT_PULSE, 40, 2).inMemory();
  private static final Predictor BLENDED = blended();

  private static Predictor blended() {
    Training training =
        Training.of(Settings.change(Boosting.defaults(), "trees", "20"))
            .warning(WarningWindow.ofMillis(2, 20))
            .step(0.001);
    Predictor trees = training.fit(SHOTS);
    TrainingSet set = training.prepare(SHOTS);
    int[] all = IntStream.range(0, set.width()).toArray();
    int[] some = {17, 3, 40, 8};
    Trainer network = Settings.change(Mlp.defaults(), "updates", "25");
    Model blend =
        new Blend(
            set.width(),
            List.of(
                new Blend.Part(all, 0.5, trees.model()),
                new Blend.Part(some, 0.25, Svm.defaults().fit(set.reading(some, "svm"))),
                new Blend.Part(some, 0.25, network.fit(set.reading(some, "mlp")))));
    return new Predictor(trees.plan(), blend, trees.alarm(), trees.provenance());
  }

  /** Of classes, with trees and a network that has a memory. */
  private static Classifier blendedStates(Shots shots) {
    Training training =
        Training.of(Settings.change(Boosting.defaults(), "trees", "10")).signals("h_alpha", "li");
    Classifier trees = StateTraining.of(training).fit(shots);
    TrainingSet set =
        TrainingSet.ofStates(
            trees.plan(),
            shots,
            new StateLesson(trees.rule().classes(), 0),
            0,
            Device.CPU,
            Workers.ONE,
            _ -> {});
    int[] some = {17, 3, 40, 8};
    Trainer network = new ShotLstm(8, false, Schedule.plain(10, 2, 0.01));
    Model blend =
        new Blend(
            set.width(),
            List.of(
                new Blend.Part(IntStream.range(0, set.width()).toArray(), 0.75, trees.model()),
                new Blend.Part(some, 0.25, network.fitClasses(set.reading(some, "lstm")))));
    return new Classifier(trees.plan(), blend, trees.rule(), 0, trees.origin());
  }

  @Test
  void aBlendOfClassesAgreesInBoth(@TempDir Path folder) throws Exception {
    Shots shots = RmpSimulator.shots(4, 3).inMemory();
    Classifier blended = blendedStates(shots);
    List<Shot.Rows> recorded = Exports.recorded(blended, shots.spread(1));
    Exports.assertCAgrees(blended, recorded, folder);
    Exports.assertOnnxAgrees(blended, recorded);
  }

  @Test
  void itsCAgrees(@TempDir Path folder) throws IOException, InterruptedException {
    Exports.assertCAgrees(BLENDED, Exports.recorded(BLENDED, SHOTS.spread(6)), folder);
  }

  @Test
  void onnxRuntimeAgrees() throws Exception {
    Exports.assertOnnxAgrees(BLENDED, Exports.recorded(BLENDED, SHOTS.spread(6)));
  }
}
