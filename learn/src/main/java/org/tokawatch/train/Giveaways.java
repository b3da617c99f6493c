package org.tokawatch.train;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.tokawatch.base.Correlation;
import org.tokawatch.base.Quantiles;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * Recognises columns that reproduce the label, the clock or the shot's number, whatever their name.
 */
final class Giveaways {
  /** With fewer shots than this, a pattern may be chance. */
  private static final int ENOUGH = 8;

  /** A signal in one of the shots that have it. */
  record Sighting(ShotId id, Label label, SignalSummary summary) {}

  private Giveaways() {}

  /** Why the signal must not be a feature, given how many shots of each class were looked at. */
  static Optional<String> reason(List<Sighting> sightings, long disruptions, long safeShots) {
    List<Sighting> disruptive =
        sightings.stream().filter(seen -> seen.label.isDisruptive()).toList();
    List<Sighting> safe = sightings.stream().filter(seen -> seen.label.isSafe()).toList();
    List<Sighting> varying =
        sightings.stream().filter(seen -> Double.isNaN(seen.summary.constant())).toList();
    if (!varying.isEmpty()
        && varying.stream().filter(seen -> seen.summary.linear()).count() >= 0.9 * varying.size()) {
      return Optional.of("it follows the clock or counts down");
    }
    if (Math.min(disruptions, safeShots) >= ENOUGH
        && ((safe.isEmpty() && disruptive.size() >= 0.5 * disruptions)
            || (disruptive.isEmpty() && safe.size() >= 0.5 * safeShots))) {
      return Optional.of("only one class of shot has it");
    }
    if (safe.size() >= ENOUGH
        && varying.size() >= Math.max(ENOUGH, 0.9 * disruptive.size())
        && varying.stream().noneMatch(seen -> seen.label.isSafe())) {
      return Optional.of("it changes only in shots that disrupt");
    }
    if (varying.isEmpty()) {
      if (tracks(sightings, seen -> (double) seen.id.number())) {
        return Optional.of("it follows the shot number");
      }
      if (tracks(disruptive, seen -> seen.label.time()) || tellsApart(disruptive, safe)) {
        return Optional.of("it reproduces the label");
      }
    }
    Quantiles leads = Quantiles.of(disruptive, seen -> seen.summary.switchLead());
    double interval = Quantiles.of(disruptive, seen -> seen.summary.interval()).at(0.9);
    boolean flag =
        leads.count() >= Math.max(ENOUGH / 2, 0.8 * disruptive.size())
            && leads.at(0.9) - leads.at(0.1) <= 1.01 * interval;
    return flag && safe.stream().noneMatch(seen -> Double.isNaN(seen.summary.constant()))
        ? Optional.of("it switches at a fixed time before each disruption")
        : Optional.empty();
  }

  /** Whether the constant value of each shot is a straight line in some fact about the shot. */
  private static boolean tracks(List<Sighting> sightings, ToDoubleFunction<Sighting> fact) {
    Correlation correlation = new Correlation();
    sightings.forEach(seen -> correlation.add(fact.applyAsDouble(seen), seen.summary.constant()));
    return sightings.size() >= ENOUGH && Math.abs(correlation.value()) > 0.999;
  }

  /** Whether all safe shots share a value that no disruptive shot has. */
  private static boolean tellsApart(List<Sighting> disruptive, List<Sighting> safe) {
    Set<Double> safeValues =
        safe.stream().map(seen -> seen.summary.constant()).collect(Collectors.toSet());
    return safeValues.size() == 1
        && !disruptive.isEmpty()
        && disruptive.stream().noneMatch(seen -> safeValues.contains(seen.summary.constant()));
  }
}
