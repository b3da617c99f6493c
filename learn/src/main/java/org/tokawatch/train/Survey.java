package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
import org.jspecify.annotations.Nullable;
import org.tokawatch.audit.Sighting;
import org.tokawatch.base.BadInputException;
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
    Map<String, SurveyedSignal> signals = new LinkedHashMap<>();
    wanted.forEach(
        name ->
            signals.put(
                name,
                SurveyedSignal.of(name, everywhere.getOrDefault(name, List.of()), shots, some)));
    List<String> vouchedFor =
        options.vouchedFor().orElse(options.signals()).stream().map(Catalogue::canonical).toList();
    double fastest =
        signals.values().stream()
            .mapToDouble(signal -> signal.leaks().usualInterval())
            .filter(Double::isFinite)
            .min()
            .orElse(step);
    List<String> required = new ArrayList<>();

    List<Input> inputs = new ArrayList<>();
    Set<String> patchy = new HashSet<>();
    List<String> leftOut = new ArrayList<>();
    double slowest = step;
    for (SurveyedSignal signal : signals.values()) {
      String name = signal.name();
      if (name.equals(Input.TIME) || name.equals(Shot.NUMBER)) {
        inputs.add(Input.plain(name, 1e9));
        continue;
      }

      if (signal.seen().isEmpty()
          && !named.isEmpty()
          && (named.contains(name)
              || namedRatios.stream().anyMatch(ratio -> ratio.needs().contains(name)))) {
        throw new BadInputException(
            "%s has no signal '%s' with values. Choose --signals among: %s."
                .formatted(shots.name(), name, Text.some(shots.units().keySet())));
      }

      Optional<String> unfit =
          signal.seen().isEmpty()
              ? Optional.of("it has no values")
              : vouchedFor.contains(name) ? Optional.empty() : signal.unfit(step, fastest);
      if (unfit.isPresent()) {
        leftOut.add(name + " (" + unfit.get() + ")");
        continue;
      }
      if (signal.vanishes()) {
        required.add(name);
      }
      inputs.add(signal.input(step, notes));
      slowest = Math.max(slowest, inputs.getLast().hold());
      if (signal.isPatchy(some.size())) {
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
                        .filter(
                            name ->
                                !Sighting.isFixed(
                                    Objects.requireNonNull(signals.get(name)).seen())),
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
            step,
            longestGap,
            inputs,
            arming(signals.get(Shot.CURRENT), options.floor(), notes),
            required,
            false),
        ratios,
        modelled,
        patchy);
  }

  private static Optional<Sampling.Arming> arming(
      @Nullable SurveyedSignal current, OptionalDouble floor, Consumer<String> notes) {
    double typical = current == null ? Double.NaN : current.scales().median();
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
