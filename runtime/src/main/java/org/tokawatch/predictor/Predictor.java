package org.tokawatch.predictor;

import java.nio.file.Path;
import java.util.List;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.BadInputException;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;

/** Features, a model and an alarm rule: all that is needed to watch a shot. It is immutable. */
public record Predictor(FeaturePlan plan, Model model, AlarmRule alarm, Provenance provenance)
    implements Stored {
  public Predictor {
    if (model.width() != plan.features().size()
        || model.outputs() != 1
        || plan.offline()
        || model.looksAhead()) {
      throw new IllegalArgumentException(
          "the model reads "
              + model.width()
              + " features, but there are "
              + plan.features().size());
    }
  }

  /** Opens a {@code .tkw} file. */
  public static Predictor load(Path file) {
    if (Stored.load(file) instanceof Predictor predictor) {
      return predictor;
    }
    throw new BadInputException(
        file
            + " classifies states, and raises no alarm. Give a predictor that was trained on disruptions.");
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

  @Override
  public Provenance.Data data() {
    return provenance.data();
  }

  @Override
  public String summary() {
    return "a predictor of disruptions (%s), trained on %s to warn %s ahead."
        .formatted(provenance.family(), data().counted(), provenance.goal().window());
  }

  @Override
  public List<String> scoreNames() {
    return List.of("score");
  }

  @Override
  public Watcher watcher(Watcher.Listener listener) {
    float[] scores = {Float.NaN};
    Monitor monitor =
        monitor(
            (time, score, status) -> {
              scores[0] = score;
              listener.tick(time, scores, status);
            });
    return new Watcher() {
      @Override
      public Status take(double time, float[] sample) {
        return monitor.step(time, sample);
      }

      @Override
      public float[] scores() {
        return scores;
      }

      @Override
      public void reset() {
        monitor.reset();
        scores[0] = Float.NaN;
      }
    };
  }
}
