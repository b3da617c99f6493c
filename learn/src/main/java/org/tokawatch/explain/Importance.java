package org.tokawatch.explain;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tokawatch.base.Seeds;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.train.Examples;
import org.tokawatch.work.Workers;

/**
 * How much a model leans on a signal: the rise in its Brier loss on unseen rows when that signal's
 * features are shuffled among them (Breiman, 2001).
 *
 * @param share of the rises of all signals; a fall counts as none
 */
public record Importance(String signal, double share) {
  /** For a model that judges each tick alone. */
  public static List<Importance> of(
      FeaturePlan plan, Model model, Examples unseen, long seed, Workers workers) {
    List<Feature> features = plan.features();
    List<String> signals = features.stream().map(Feature::signal).distinct().toList();
    List<Integer> others = Seeds.shuffled(IntStream.range(0, unseen.rows()).boxed().toList(), seed);
    double plain = loss(model, unseen, others, _ -> false);
    List<Double> rises =
        workers.map(
            "weighing signals",
            signals,
            signal ->
                Math.max(
                    0,
                    loss(
                            model,
                            unseen,
                            others,
                            feature ->
                                features.get(feature % features.size()).signal().equals(signal))
                        - plain));
    double total = rises.stream().mapToDouble(rise -> rise).sum();
    return IntStream.range(0, signals.size())
        .mapToObj(i -> new Importance(signals.get(i), rises.get(i) / total))
        .toList();
  }

  private static double loss(
      Model model, Examples examples, List<Integer> others, IntPredicate shuffled) {
    Model.Runner runner = model.runner();
    float[] features = new float[examples.width()];
    double sum = 0;
    for (int row = 0; row < examples.rows(); row++) {
      for (int i = 0; i < features.length; i++) {
        features[i] =
            examples.features()[(shuffled.test(i) ? others.get(row) : row) * features.length + i];
      }
      double error = runner.risk(features) - (examples.positive()[row] ? 1 : 0);
      sum += error * error;
    }
    return sum;
  }
}
