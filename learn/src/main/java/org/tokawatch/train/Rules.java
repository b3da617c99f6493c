package org.tokawatch.train;

import org.tokawatch.base.Text;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Statistic;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Predictor;

/** Predictors that are a threshold on one feature. */
public final class Rules {
  private Rules() {}

  /** The same predictor without the inputs and features that its rule does not read. */
  static Predictor narrowed(Predictor predictor, OneFeature rule) {
    return new Predictor(
        predictor.plan().only(rule.feature()),
        new OneFeature(1, 0, rule.rising()),
        predictor.alarm(),
        predictor.provenance());
  }

  /** The rule in the signal's own unit, such as "alarm when li is at or above 1.3". */
  public static String describe(Predictor predictor) {
    OneFeature rule = (OneFeature) predictor.model();
    Feature feature = predictor.plan().features().get(rule.feature());
    String signal = feature.signal();
    double level =
        predictor
            .plan()
            .scaling()
            .restore(
                rule.feature(),
                rule.valueAt(Math.clamp(predictor.alarm().threshold(), 1e-6f, 1 - 1e-6f)));
    String unit =
        signal.equals(Input.TIME)
            ? "s"
            : predictor.inputs().stream()
                .filter(input -> input.name().equals(signal))
                .map(Input::unit)
                .findFirst()
                .orElse("");
    return "alarm when %s is at or %s %s %s"
        .formatted(
            feature.statistic() == Statistic.VALUE
                ? signal
                : "the " + Text.words(feature.statistic()) + " of " + signal,
            rule.rising() ? "above" : "below",
            Text.number(level, 4),
            unit)
        .strip();
  }
}
