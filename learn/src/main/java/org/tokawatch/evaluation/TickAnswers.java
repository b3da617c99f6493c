package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Shot;

/**
 * A model's own probabilities through one shot, before any smoothing.
 *
 * @param probabilities [tick][output]
 */
public record TickAnswers(double[] times, float[][] probabilities) {

  public static TickAnswers of(FeaturePlan plan, Model model, Shot shot) {
    return of(model, visitor -> ArmedTicks.visit(plan, shot, visitor));
  }

  /** At the ticks that are played to the visitor. Features are kept only if they must be. */
  public static TickAnswers of(Model model, Consumer<ArmedTicks.Visitor> shot) {
    DoubleStream.Builder times = DoubleStream.builder();
    List<float[]> rows = new ArrayList<>();
    if (model.looksAhead()) {
      shot.accept(
          (time, features) -> {
            times.add(time);
            rows.add(features.get().clone());
          });
      return new TickAnswers(times.build().toArray(), model.replay(rows));
    }
    Model.Runner runner = model.runner();
    shot.accept(
        (time, features) -> {
          times.add(time);
          rows.add(new float[model.outputs()]);
          runner.probabilities(features.get(), rows.getLast());
        });
    return new TickAnswers(times.build().toArray(), rows.toArray(float[][]::new));
  }
}
