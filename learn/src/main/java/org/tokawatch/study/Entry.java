package org.tokawatch.study;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;

/**
 * One model or baseline in an {@link Evaluation}.
 *
 * @param folds a part for each set of test shots, each with a threshold of its own
 */
public record Entry(String name, boolean baseline, List<Fold> folds) {
  /**
   * The test of one fitted predictor.
   *
   * @param scorer absent when only the results were stored
   */
  public record Fold(Scorecard card, float threshold, Optional<Scorer> scorer) {}

  /** All the test shots together. */
  public Scorecard card() {
    return folds.stream().map(Fold::card).reduce(Scorecard::and).orElseThrow();
  }

  /** The area under the shot-level ROC. */
  public double auc() {
    return meanOverFolds(Sweep::auc);
  }

  /** The on-time rate at the best threshold within a budget, chosen with hindsight. */
  public double bestOnTime(double falseAlarms) {
    return meanOverFolds(sweep -> sweep.best(falseAlarms).onTime() / (double) sweep.disruptions());
  }

  /** The ROC: the share of disruptions that can be detected at each of the false-alarm rates. */
  public double[] detectedAt(double[] falseAlarms) {
    List<Sweep> sweeps = sweeps();
    return Arrays.stream(falseAlarms)
        .map(rate -> mean(sweeps, sweep -> sweep.detectedWithin(rate)))
        .toArray();
  }

  /** Scores of different fits are not on one scale, so folds are averaged and never pooled. */
  private double meanOverFolds(ToDoubleFunction<Sweep> figure) {
    return mean(sweeps(), figure);
  }

  private List<Sweep> sweeps() {
    return folds.stream().map(fold -> fold.card.sweep()).toList();
  }

  private static double mean(List<Sweep> sweeps, ToDoubleFunction<Sweep> figure) {
    return sweeps.stream()
        .mapToDouble(figure)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  Entry and(Entry other) {
    return new Entry(name, baseline, Stream.concat(folds.stream(), other.folds.stream()).toList());
  }
}
