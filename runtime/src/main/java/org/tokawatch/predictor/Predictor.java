package org.tokawatch.predictor;

import java.nio.file.Path;
import java.util.List;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.model.Model;

/** Features, a model and an alarm rule: all that is needed to watch a shot. It is immutable. */
public record Predictor(FeaturePlan plan, Model model, AlarmRule alarm, Provenance provenance) {

  public Predictor {
    if (model.width() != plan.features().size()) {
      throw new IllegalArgumentException(
          "the model reads "
              + model.width()
              + " features, but there are "
              + plan.features().size());
    }
  }

  /** Opens a {@code .tkw} file. */
  public static Predictor load(Path file) {
    return PredictorFile.read(file);
  }

  /** Writes a {@code .tkw} file, whole or not at all. */
  public void save(Path file) {
    PredictorFile.write(this, file);
  }

  /** The signals of a sample, in order, with their units. */
  public List<Input> inputs() {
    return plan.sampling().inputs();
  }

  public Monitor monitor() {
    return monitor((_, _, _) -> {});
  }

  public Monitor monitor(Monitor.Listener listener) {
    return new Monitor(this, listener);
  }

  public Predictor with(AlarmRule alarm) {
    return new Predictor(plan, model, alarm, provenance);
  }

  public Predictor with(Provenance provenance) {
    return new Predictor(plan, model, alarm, provenance);
  }
}
