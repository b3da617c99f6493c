package org.tokawatch.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tokawatch.torch.ParityTest.DEVICE;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.train.Device;
import org.tokawatch.train.StateTraining;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

/** Short fits through the library, on simulated shots, beside those of the CPU. */
class SkillTest {
  private static final Split DISRUPTIONS =
      Simulator.shots(Machine.MEDIUM, 160, 5).inMemory().split(0.5);

  /** One small fit's AUC is noisy, so the families are averaged. */
  @Test
  void predictsDisruptionsAsWellAsTheCpu() {
    List<String> families = List.of("lstm", "transformer", "tcn", "cnn-bilstm");
    double theirs = 0;
    double ours = 0;
    for (String family : families) {
      Predictor predictor = predictor(family, DEVICE);
      assertThat(predictor.provenance().settings()).containsEntry("device", DEVICE.toString());
      theirs += auc(predictor) / families.size();
      ours += auc(predictor(family, Device.CPU)) / families.size();
    }
    assertThat(theirs).isGreaterThan(0.6).isGreaterThan(ours - 0.03);
  }

  @Test
  void classifiesStatesAsWellAsTheCpu() {
    Split split = RmpSimulator.shots(10, 3).inMemory().split(0.3);
    Classifier theirs = StateTraining.of(training("tcn", DEVICE)).fit(split.train());
    Classifier ours = StateTraining.of(training("tcn", Device.CPU)).fit(split.train());
    assertThat(kappa(theirs, split)).isGreaterThan(0.5).isGreaterThan(kappa(ours, split) - 0.08);
    assertThat(theirs.origin().settings()).containsEntry("device", DEVICE.toString());
  }

  private static Training training(String family, Device device) {
    Training common = Training.of(Families.named(family)).device(device);
    return Families.configure(List.of(common), Map.of("members", "1", "updates", "75")).getFirst();
  }

  /** A given threshold saves the fits that would choose one. */
  private static Predictor predictor(String family, Device device) {
    Training training =
        training(family, device).warning(WarningWindow.ofMillis(20, 300)).step(0.02);
    return Families.configure(List.of(training), Map.of("threshold", "0.5"))
        .getFirst()
        .fit(DISRUPTIONS.train());
  }

  private static double auc(Predictor predictor) {
    return Scorecard.of(predictor, DISRUPTIONS.test(), predictor.provenance().goal().window())
        .sweep()
        .auc();
  }

  private static double kappa(Classifier classifier, Split split) {
    return StateEvaluations.evaluate(classifier, split.test(), Workers.all())
        .entries()
        .getFirst()
        .card()
        .matrix()
        .kappa();
  }
}
