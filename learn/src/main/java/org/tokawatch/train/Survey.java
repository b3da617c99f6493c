package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tokawatch.audit.Giveaways;
import org.tokawatch.audit.RecordingLeaks;
import org.tokawatch.audit.Sighting;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/**
 * What the training shots say about their signals, resolved into what the control loop needs.
 *
 * @param modelled the inputs and ratios that features are made from
 * @param patchy those of them that are often missing
 */
record Survey(Sampling sampling, List<Derived> ratios, List<String> modelled, Set<String> patchy) {
  /** Scales are taken from so many shots. Leaks are looked for in all, as the audit does. */
  private static final int MOST_SHOTS = 400;

  /** A plasma is there while the current is above this share of the typical shot's. */
  private static final double ARMING_SHARE = 0.15;

  /**
   * Looks at the signals that the options name or, with none, at all that are fit to be features.
   */
  static Survey of(
      Shots shots, Options options, double step, Workers workers, Consumer<String> notes) {
    List<String> named = Catalogue.expand(options.signals(), shots.units().keySet());
    List<Derived> possible =
        shots.units().keySet().containsAll(named)
            ? List.of()
            : Catalogue.ratios(shots.signalsWithValues());
    List<Derived> namedRatios =
        possible.stream().filter(ratio -> named.contains(ratio.name())).toList();
    Set<String> wanted =
        new LinkedHashSet<>(named.isEmpty() ? new TreeSet<>(shots.units().keySet()) : named);
    namedRatios.forEach(
        ratio -> {
          wanted.remove(ratio.name());
          wanted.addAll(ratio.needs());
        });
    if (shots.units().containsKey(Shot.CURRENT)) {
      wanted.add(Shot.CURRENT);
    }
    Shots some = shots.spread(MOST_SHOTS);
    Map<String, List<Sighting>> everywhere = Sighting.of(shots, wanted, workers);
    Map<String, List<Sighting>> sightings = new HashMap<>();
    everywhere.forEach(
        (name, seen) ->
            sightings.put(
                name, seen.stream().filter(each -> some.labels().containsKey(each.id())).toList()));
    List<String> vouchedFor =
        options.vouchedFor().orElse(options.signals()).stream().map(Catalogue::canonical).toList();
    double fastest =
        everywhere.values().stream()
            .mapToDouble(seen -> new RecordingLeaks(seen, shots).usualInterval())
            .filter(Double::isFinite)
            .min()
            .orElse(step);
    List<String> required = new ArrayList<>();

    List<Input> inputs = new ArrayList<>();
    Set<String> patchy = new HashSet<>();
    List<String> leftOut = new ArrayList<>();
    double slowest = step;
    for (String name : wanted) {
      if (name.equals(Input.TIME) || name.equals(Shot.NUMBER)) {
        inputs.add(Input.plain(name, 1e9));
        continue;
      }
      List<Sighting> seen = sightings.getOrDefault(name, List.of());
      if (seen.isEmpty()
          && !named.isEmpty()
          && (named.contains(name)
              || namedRatios.stream().anyMatch(ratio -> ratio.needs().contains(name)))) {
        throw new BadInputException(
            "%s has no signal '%s' with values. Choose --signals among: %s."
                .formatted(shots.name(), name, Text.some(shots.units().keySet())));
      }
      List<Sighting> all = everywhere.getOrDefault(name, List.of());
      Optional<String> unfit =
          seen.isEmpty()
              ? Optional.of("it has no values")
              : vouchedFor.contains(name)
                  ? Optional.empty()
                  : unfit(name, all, shots, step, fastest);
      if (unfit.isPresent()) {
        leftOut.add(name + " (" + unfit.get() + ")");
        continue;
      }
      RecordingLeaks leaks = new RecordingLeaks(all, shots);
      boolean vanishes =
          !shots.background().availability().isRealTime(name) && leaks.loss().isPresent();
      if (vanishes) {
        required.add(name);
      }
      // A held value would itself show that the signal has stopped.
      double hold = vanishes ? 0.99 * leaks.usualInterval() : hold(seen, step);
      inputs.add(input(name, Objects.requireNonNull(shots.units().get(name)), seen, hold, notes));
      slowest = Math.max(slowest, inputs.getLast().hold());
      if (seen.stream().mapToDouble(each -> each.summary().present()).sum() < 0.9 * some.size()
          && seen.size() < 0.98 * some.size()) {
        patchy.add(name);
      }
    }
    if (!leftOut.isEmpty()) {
      notes.accept(
          "Left out of the features: "
              + Text.some(leftOut)
              + ". Name a signal in --signals to use it anyway.");
    }
    List<String> names = inputs.stream().map(Input::name).toList();
    List<Derived> ratios =
        named.isEmpty()
            ? Catalogue.usualRatios(names)
            : namedRatios.stream().filter(ratio -> names.containsAll(ratio.needs())).toList();
    // A signal that never changes, such as a fixed radius, is of use in ratios alone.
    List<String> modelled =
        named.isEmpty()
            ? Stream.concat(
                    names.stream()
                        .filter(name -> !Sighting.isFixed(sightings.getOrDefault(name, List.of()))),
                    ratios.stream().map(Derived::name))
                .toList()
            : named.stream()
                .filter(
                    name ->
                        names.contains(name)
                            || ratios.stream().anyMatch(ratio -> ratio.name().equals(name)))
                .toList();
    if (modelled.isEmpty()) {
      throw new BadInputException(
          shots.name()
              + " has no signal to learn from"
              + (leftOut.isEmpty() ? "" : ", without " + Text.some(leftOut))
              + ". Add columns of measurements, or name some in --signals.");
    }
    Set<String> needed = new HashSet<>(modelled);
    ratios.forEach(ratio -> needed.addAll(ratio.needs()));
    inputs.removeIf(input -> !needed.contains(input.name()) && !input.name().equals(Shot.CURRENT));
    required.retainAll(inputs.stream().map(Input::name).toList());
    if (!required.isEmpty()) {
      notes.accept(
          "There is no score while any of these is missing, as they go missing before disruptions: "
              + Text.some(required)
              + ".");
    }
    if (!shots.simulated() || !shots.background().availability().equals(Availability.UNDECLARED)) {
      shots
          .background()
          .availability()
          .remarks(inputs.stream().map(Input::name).toList())
          .forEach(notes);
    }
    int longestGap = Math.clamp((long) (2 * slowest / step), 64, 100_000);
    return new Survey(
        new Sampling(
            step, longestGap, inputs, arming(sightings, options.floor(), notes), required, false),
        ratios,
        modelled,
        patchy);
  }

  /** Why a signal that the user did not name is left out. */
  private static Optional<String> unfit(
      String name, List<Sighting> seen, Shots shots, double step, double fastest) {
    RecordingLeaks leaks = new RecordingLeaks(seen, shots);
    if (name.equals(Shot.CURRENT)) {
      return Optional.empty();
    }
    return Giveaways.reason(name, seen, shots)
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

  /** A value is held through three lost samples of the slower shots. */
  private static double hold(List<Sighting> seen, double step) {
    double interval = Quantiles.of(seen, each -> each.summary().interval()).at(0.95);
    return Double.isNaN(interval) ? 1e9 : Math.max(3.5 * interval, 1.5 * step);
  }

  private static Input input(
      String name, String unit, List<Sighting> seen, double hold, Consumer<String> notes) {
    Quantiles scales = Quantiles.of(seen, each -> each.summary().scale());
    boolean mayBeOff = Catalogue.find(name).map(Catalogue.Entry::mayBeOff).orElse(false);
    float largest = scales.at(1) > 0 ? (float) scales.at(1) : Float.MAX_VALUE;
    Input input =
        Catalogue.input(name, unit, hold, mayBeOff ? 0 : (float) scales.at(0.02), largest);
    if (Quantiles.of(seen, each -> each.summary().valid()).median() >= 0.7) {
      return input;
    }
    notes.accept(
        "Most values of %s are outside its usual range in %s, so no range is enforced. Check its unit."
            .formatted(name, unit.isEmpty() ? "SI units" : unit));
    return input.unlimited();
  }

  private static Optional<Sampling.Arming> arming(
      Map<String, List<Sighting>> sightings, OptionalDouble floor, Consumer<String> notes) {
    double typical =
        Quantiles.of(
                sightings.getOrDefault(Shot.CURRENT, List.of()), each -> each.summary().scale())
            .median();
    if (Double.isNaN(typical)) {

      return Optional.empty();
    }
    if (typical < 1000) {
      notes.accept(
          "ip is typically only %s A. If its unit is another, state that in the header, as in 'ip [kA]'."
              .formatted(Text.number(typical, 2)));
    }
    return Optional.of(
        new Sampling.Arming(
            Shot.CURRENT, Float.parseFloat(Text.number(floor.orElse(ARMING_SHARE * typical), 2))));
  }
}
