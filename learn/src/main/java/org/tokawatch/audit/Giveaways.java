package org.tokawatch.audit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.base.Correlation;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;

/**
 * Recognises columns that reproduce the label, the clock or the shot's number, whatever their name.
 */
public final class Giveaways {
  /** With fewer shots than this, a pattern may be chance. */
  private static final int ENOUGH = 8;

  private Giveaways() {}

  /** Why a signal must not be a feature, from its sightings in these shots. */
  public static Optional<String> reason(String name, List<Sighting> sightings, Shots shots) {
    if (Catalogue.isBookkeeping(name)) {
      return Optional.of("it is an index, a label or a prediction");
    }
    if (name.equals(Shot.CURRENT) || sightings.isEmpty()) {
      return Optional.empty();
    }
    int disruptions = shots.count(Label::isDisruptive);
    int safeShots = shots.count(Label::isSafe);
    List<Sighting> disruptive =
        sightings.stream().filter(seen -> seen.label().isDisruptive()).toList();
    List<Sighting> safe = sightings.stream().filter(seen -> seen.label().isSafe()).toList();
    List<Sighting> varying =
        sightings.stream().filter(seen -> Double.isNaN(seen.summary().constant())).toList();
    List<List<Double>> lines =
        varying.stream()
            .map(seen -> seen.summary().line())
            .filter(line -> !line.isEmpty())
            .toList();
    // A ramp whose slope and end differ from shot to shot is a signal like any other.
    if (!lines.isEmpty()
        && lines.size() >= 0.9 * varying.size()
        && IntStream.range(0, 3)
            .mapToObj(part -> Quantiles.of(lines, line -> line.get(part)))
            .anyMatch(
                values ->
                    values.at(0.75) - values.at(0.25) <= 0.05 * Math.abs(values.median()) + 1e-9)) {
      return Optional.of("it follows the clock or counts down");
    }
    if (Math.min(disruptions, safeShots) >= ENOUGH
        && ((safe.isEmpty() && disruptive.size() >= 0.5 * disruptions)
            || (disruptive.isEmpty() && safe.size() >= 0.5 * safeShots))) {
      return Optional.of("only one class of shot has it");
    }
    if (safe.size() >= ENOUGH
        && varying.size() >= Math.max(ENOUGH, 0.9 * disruptive.size())
        && varying.stream().noneMatch(seen -> seen.label().isSafe())) {
      return Optional.of("it changes only in shots that disrupt");
    }
    if (varying.isEmpty()) {
      if (tracks(sightings, seen -> (double) seen.id().number())) {
        return Optional.of("it follows the shot number");
      }
      if (tracks(disruptive, seen -> seen.label().time()) || tellsApart(disruptive, safe)) {
        return Optional.of("it reproduces the label");
      }
    }
    Quantiles leads = Quantiles.of(disruptive, seen -> seen.summary().switchLead());
    double interval = Quantiles.of(disruptive, seen -> seen.summary().interval()).at(0.9);
    boolean flag =
        leads.count() >= Math.max(ENOUGH / 2, 0.8 * disruptive.size())
            && leads.at(0.9) - leads.at(0.1) <= 1.01 * interval;
    return flag && safe.stream().noneMatch(seen -> Double.isNaN(seen.summary().constant()))
        ? Optional.of("it switches at a fixed time before each disruption")
        : new RecordingLeaks(sightings, shots)
            .freezing()
            .filter(_ -> !shots.background().availability().isRealTime(name))
            .map(
                excess ->
                    "it stays at exactly one value before %s of the disruptions, against %s otherwise"
                        .formatted(
                            Text.percent(excess.before().value()),
                            Text.percent(excess.otherwise().value())));
  }

  /** Whether the constant value of each shot is a straight line in some fact about the shot. */
  private static boolean tracks(List<Sighting> sightings, ToDoubleFunction<Sighting> fact) {
    Correlation correlation = new Correlation();
    sightings.forEach(seen -> correlation.add(fact.applyAsDouble(seen), seen.summary().constant()));
    return sightings.size() >= ENOUGH && Math.abs(correlation.value()) > 0.999;
  }

  /** Whether all safe shots share a value that no disruptive shot has. */
  private static boolean tellsApart(List<Sighting> disruptive, List<Sighting> safe) {
    Set<Double> safeValues =
        safe.stream().map(seen -> seen.summary().constant()).collect(Collectors.toSet());
    return safeValues.size() == 1
        && !disruptive.isEmpty()
        && disruptive.stream().noneMatch(seen -> safeValues.contains(seen.summary().constant()));
  }
}
