package org.tokawatch.train;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.tokawatch.audit.Giveaways;
import org.tokawatch.audit.RecordingLeaks;
import org.tokawatch.audit.Sighting;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Input;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;

/**
 * What the training shots say about one signal.
 *
 * @param all its sightings in the shots, where leaks are looked for
 * @param seen those in a sample of them, which scales are taken from
 */
record SurveyedSignal(
    String name, List<Sighting> all, List<Sighting> seen, Shots shots, RecordingLeaks leaks) {
  static SurveyedSignal of(String name, List<Sighting> all, Shots shots, Shots sample) {
    return new SurveyedSignal(
        name,
        all,
        all.stream().filter(each -> sample.labels().containsKey(each.id())).toList(),
        shots,
        new RecordingLeaks(all, shots));
  }

  /** Why a signal that the user did not name is left out. */
  Optional<String> unfit(double step, double fastest) {
    if (name.equals(Shot.CURRENT)) {
      return Optional.empty();
    }
    return Giveaways.reason(name, all, shots)
        .or(
            () ->
                Optional.of("it is declared not to exist in real time")
                    .filter(_ -> shots.background().availability().comesAfterTheShot(name)))
        .or(() -> leaks.absence().map(_ -> "one class of shot lacks it far more often"))
        .or(
            () ->
                leaks
                    .loss()
                    .filter(
                        _ ->
                            !leaks.isDependable()
                                && !shots.background().availability().isRealTime(name))
                    .map(_ -> "it goes missing before disruptions"))
        .or(
            () ->
                leaks
                    .sampling()
                    .filter(_ -> leaks.usualInterval() > 1.2 * Math.max(step, fastest))
                    .map(_ -> "it is sampled faster before disruptions"));
  }

  /** Whether it goes missing before disruptions, in a way that a control system would not see. */
  boolean vanishes() {
    return !shots.background().availability().isRealTime(name) && leaks.loss().isPresent();
  }

  /** Whether it is often missing, in a sample of so many shots. */
  boolean isPatchy(int sampled) {
    return seen.stream().mapToDouble(each -> each.summary().present()).sum() < 0.9 * sampled
        && seen.size() < 0.98 * sampled;
  }

  Quantiles scales() {
    return Quantiles.of(seen, each -> each.summary().scale());
  }

  /** A value is held through three lost samples of the slower shots. */
  private double hold(double step) {
    if (vanishes()) {
      return 0.99 * leaks.usualInterval(); // a held value would itself show that it has stopped
    }
    double interval = Quantiles.of(seen, each -> each.summary().interval()).at(0.95);
    return Double.isNaN(interval) ? 1e9 : Math.max(3.5 * interval, 1.5 * step);
  }

  Input input(double step, Consumer<String> notes) {
    String unit = Objects.requireNonNull(shots.units().get(name));
    Quantiles scales = scales();
    boolean mayBeOff = Catalogue.find(name).map(Catalogue.Entry::mayBeOff).orElse(false);
    float largest = scales.at(1) > 0 ? (float) scales.at(1) : Float.MAX_VALUE;
    Input input =
        Catalogue.input(name, unit, hold(step), mayBeOff ? 0 : (float) scales.at(0.02), largest);
    if (Quantiles.of(seen, each -> each.summary().valid()).median() >= 0.7) {
      return input;
    }
    notes.accept(
        "Most values of %s are outside its usual range in %s, so no range is enforced. Check its unit."
            .formatted(name, unit.isEmpty() ? "SI units" : unit));
    return input.unlimited();
  }
}
