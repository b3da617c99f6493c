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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.train.Giveaways.Sighting;
import org.tokawatch.work.Workers;

/**
 * What the training shots say about their signals, resolved into what the control loop needs.
 *
 * @param modelled the inputs and ratios that features are made from
 * @param patchy those of them that are often missing
 */
record Survey(Sampling sampling, List<Derived> ratios, List<String> modelled, Set<String> patchy) {
  private static final int MOST_SHOTS = 400;

  /** A plasma is there while the current is above this share of the typical shot's. */
  private static final double ARMING_SHARE = 0.15;

  /**
   * Looks at the signals that the options name or, with none, at all that are fit to be features.
   */
  static Survey of(
      Shots shots, Options options, double step, Workers workers, Consumer<String> notes) {
    List<String> named = Catalogue.expand(options.signals(), shots.units().keySet());
    List<Derived> possible = Catalogue.ratios(shots.units().keySet());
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
    Map<String, List<Sighting>> sightings = look(some, wanted, workers);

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
      Optional<String> unfit =
          seen.isEmpty()
              ? Optional.of("it has no values")
              : named.isEmpty() ? unfit(name, seen, some) : Optional.empty();
      if (unfit.isPresent()) {
        leftOut.add(name + " (" + unfit.get() + ")");
        continue;
      }
      inputs.add(input(name, Objects.requireNonNull(shots.units().get(name)), seen, step, notes));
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
    List<Derived> ratios = named.isEmpty() ? Catalogue.usualRatios(names) : namedRatios;
    // A signal that never changes, such as a fixed radius, is of use in ratios alone.
    List<String> modelled =
        named.isEmpty()
            ? Stream.concat(
                    names.stream()
                        .filter(name -> !isFixed(sightings.getOrDefault(name, List.of()))),
                    ratios.stream().map(Derived::name))
                .toList()
            : named;
    if (modelled.isEmpty()) {
      throw new BadInputException(
          shots.name()
              + " has no signal to learn from. Add columns of measurements beside shot and time.");
    }
    Set<String> needed = new HashSet<>(modelled);
    ratios.forEach(ratio -> needed.addAll(ratio.needs()));
    inputs.removeIf(input -> !needed.contains(input.name()) && !input.name().equals(Shot.CURRENT));
    int longestGap = Math.clamp((long) (2 * slowest / step), 64, 100_000);
    return new Survey(
        new Sampling(step, longestGap, inputs, arming(sightings, options.floor(), notes)),
        ratios,
        modelled,
        patchy);
  }

  private static Map<String, List<Sighting>> look(Shots shots, Set<String> names, Workers workers) {
    Map<String, Input> ranges =
        names.stream()
            .collect(Collectors.toMap(name -> name, name -> withRange(name, "", 0, 0, 0)));
    List<Map<String, Sighting>> byShot =
        workers.map(
            "surveying signals",
            shots.ids(),
            id -> {
              Shot shot = shots.load(id);
              Map<String, Sighting> found = new HashMap<>();
              ranges.forEach(
                  (name, range) ->
                      SignalSummary.of(shot, name, range)
                          .ifPresent(
                              summary -> found.put(name, new Sighting(id, shot.label(), summary))));
              return found;
            });
    return byShot.stream()
        .flatMap(found -> found.entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  private static Optional<String> unfit(String name, List<Sighting> seen, Shots shots) {
    if (Catalogue.isBookkeeping(name)) {
      return Optional.of("it is an index, a label or a prediction");
    }
    return name.equals(Shot.CURRENT)
        ? Optional.empty()
        : Giveaways.reason(
            seen, shots.where(Label::isDisruptive).size(), shots.where(Label::isSafe).size());
  }

  private static boolean isFixed(List<Sighting> seen) {
    return seen.stream()
        .allMatch(each -> each.summary().constant() == seen.getFirst().summary().constant());
  }

  /** A value is held through three lost samples of the slower shots. */
  private static Input input(
      String name, String unit, List<Sighting> seen, double step, Consumer<String> notes) {
    double interval = Quantiles.of(seen, each -> each.summary().interval()).at(0.95);
    double hold = Double.isNaN(interval) ? 1e9 : Math.max(3.5 * interval, 1.5 * step);
    Quantiles scales = Quantiles.of(seen, each -> each.summary().scale());
    boolean mayBeOff = Catalogue.find(name).map(Catalogue.Entry::mayBeOff).orElse(false);
    float largest = scales.at(1) > 0 ? (float) scales.at(1) : Float.MAX_VALUE;
    Input input = withRange(name, unit, hold, mayBeOff ? 0 : (float) scales.at(0.02), largest);
    if (Quantiles.of(seen, each -> each.summary().valid()).median() >= 0.7) {
      return input;
    }
    notes.accept(
        "Most values of %s are outside its usual range in %s, so no range is enforced. Check its unit."
            .formatted(name, unit.isEmpty() ? "SI units" : unit));
    return new Input(
        name,
        unit,
        input.magnitude(),
        -Float.MAX_VALUE,
        Float.MAX_VALUE,
        hold,
        input.smallestScale(),
        largest);
  }

  private static Input withRange(
      String name, String unit, double hold, float smallest, float largest) {
    Optional<Catalogue.Entry> known = Catalogue.find(name);
    List<Float> range =
        known
            .map(Catalogue.Entry::range)
            .filter(bounds -> !bounds.isEmpty())
            .orElse(List.of(-1e30f, 1e30f));
    return new Input(
        name,
        unit,
        known.map(Catalogue.Entry::magnitude).orElse(false),
        range.get(0),
        range.get(1),
        hold,
        smallest,
        largest);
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
