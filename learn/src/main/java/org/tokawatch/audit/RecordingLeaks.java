package org.tokawatch.audit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/** Finds where the way that one signal was recorded tells of a disruption, whatever its values. */
public final class RecordingLeaks {
  private static final int FEWEST_SHOTS = 5;

  /** Sampling is faster if its interval is less than this share of the usual one. */
  private static final double FASTER = 0.7;

  /**
   * The disruptive shots that show something, and how often it shows where no disruption is near.
   */
  public record Excess(List<ShotId> shots, Rate before, Rate otherwise) {}

  private final List<Sighting> disruptive;
  private final List<Sighting> safe;
  private final Shots shots;

  /** From the sightings of the signal in these shots. */
  public RecordingLeaks(List<Sighting> seen, Shots shots) {
    this.shots = shots;
    disruptive = seen.stream().filter(each -> each.label().isDisruptive()).toList();
    safe = seen.stream().filter(each -> each.label().isSafe()).toList();
  }

  /** Between its values, where no disruption is near. */
  public double usualInterval() {
    return Quantiles.of(safe.isEmpty() ? disruptive : safe, each -> each.summary().interval())
        .median();
  }

  /** It is sampled faster before disruptions. */
  public Optional<Excess> sampling() {
    double fast = FASTER * usualInterval();
    return excess(
        each -> each.summary().ending().interval() < fast,
        safe.isEmpty()
            ? rate(disruptive, each -> each.summary().interval() < fast)
            : rate(safe, each -> each.summary().ending().interval() < fast));
  }

  /** It goes missing before disruptions. */
  public Optional<Excess> loss() {
    return atTheEnd(SignalSummary.Ending::lost, SignalSummary.Ending::lostEarlier);
  }

  /** It stays at one value before disruptions, as if it had been filled in. */
  Optional<Excess> freezing() {
    return atTheEnd(SignalSummary.Ending::frozen, SignalSummary.Ending::frozenEarlier);
  }

  /** Against the ends of safe shots or the middles of disruptive ones, whichever show it more. */
  private Optional<Excess> atTheEnd(
      Predicate<SignalSummary.Ending> last, Predicate<SignalSummary.Ending> earlier) {
    Predicate<Sighting> shows = each -> last.test(each.summary().ending());
    Rate midway = rate(disruptive, each -> earlier.test(each.summary().ending()));
    Rate atSafeEnds = rate(safe, shows);
    return excess(shows, atSafeEnds.value() > midway.value() ? atSafeEnds : midway);
  }

  /**
   * One class of shot lacks it far more often. The rates are those of the disruptive shots and of
   * the safe.
   */
  public Optional<Excess> absence() {
    Set<ShotId> having =
        Stream.concat(disruptive.stream(), safe.stream())
            .map(Sighting::id)
            .collect(Collectors.toSet());
    Shots lacking = shots.keep(id -> !having.contains(id));
    Rate before = new Rate(lacking.count(Label::isDisruptive), shots.count(Label::isDisruptive));
    Rate otherwise = new Rate(lacking.count(Label::isSafe), shots.count(Label::isSafe));
    return Optional.of(new Excess(lacking.ids(), before, otherwise))
        .filter(
            _ -> Math.max(before.low() - otherwise.high(), otherwise.low() - before.high()) > 0.2);
  }

  /** Whether it is there all through nearly every shot, but for the ends of those that disrupt. */
  public boolean isDependable() {
    return Stream.concat(disruptive.stream(), safe.stream())
            .filter(
                each -> each.summary().ending().covered() > (each.label().isSafe() ? 0.95 : 0.5))
            .count()
        >= 0.9 * shots.count(label -> label.isSafe() || label.isDisruptive());
  }

  private static Rate rate(List<Sighting> sightings, Predicate<Sighting> shows) {
    return new Rate((int) sightings.stream().filter(shows).count(), sightings.size());
  }

  private Optional<Excess> excess(Predicate<Sighting> shows, Rate otherwise) {
    Rate before = rate(disruptive, shows);
    return Optional.of(
            new Excess(
                disruptive.stream().filter(shows).map(Sighting::id).toList(), before, otherwise))
        .filter(
            _ ->
                before.count() >= FEWEST_SHOTS
                    && before.low() > otherwise.high()
                    && before.value() > Math.max(0.1, 3 * otherwise.value()));
  }
}
