package org.tokawatch.audit;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/** The checks of each signal by itself. Signals with the same trouble share a finding. */
final class SignalChecks {
  private static final Set<String> GEOMETRY = Set.of("a_minor", "r_major");

  /** A value this many times the usual size is no measurement, or is in another unit. */
  private static final double ABSURD = 300;

  private record Trouble(String signal, String evidence, List<ShotId> shots) {}

  private final Shots shots;
  private final Map<String, List<Sighting>> sightings;

  SignalChecks(Shots shots, Map<String, List<Sighting>> sightings) {
    this.shots = shots;
    this.sightings = sightings;
  }

  Stream<Finding> findings() {
    return Stream.of(
            check(
                Finding.Kind.LABEL_LEAK,
                "These columns give the label or the clock away: %s.",
                "Training leaves them out, unless --signals names them.",
                this::giveaway),
            check(
                Finding.Kind.SAMPLING_LEAK,
                "The sampling gets faster before disruptions: %s.",
                "Training steps no faster than the safe shots are sampled, and leaves out such a signal if it is usually slower than the step. Do not give a finer --step.",
                this::sampling),
            check(
                Finding.Kind.MISSINGNESS_LEAK,
                "Signals go missing before disruptions: %s.",
                "Training gives no score while such a signal is missing or, if it is patchy in safe shots too, leaves it out. If the loss is real and a control system would see it, declare the signal real-time in a data set file.",
                this::loss),
            check(
                Finding.Kind.MISSINGNESS_LEAK,
                "One class of shot lacks a signal far more often: %s.",
                "Training leaves it out, unless --signals names it.",
                this::absence),
            check(
                Finding.Kind.SUSPECT_UNITS,
                "Signals are not on their usual scale: %s.",
                "State the unit in the header, as in 'ip [kA]', or in a data set file, as in the line ip = \"kA\" under [units].",
                this::units),
            check(
                Finding.Kind.OUTLIERS,
                "Values are hundreds of times their signal's usual size: %s.",
                "Scaling is robust to them, and those outside a known signal's range count as missing. Blank any that are failed fits.",
                this::outliers),
            check(
                Finding.Kind.CONSTANT_SIGNAL,
                "Signals never change: %s.",
                "Training leaves them out. Check that they were extracted.",
                this::constant))
        .flatMap(Optional::stream);
  }

  private Optional<Finding> check(
      Finding.Kind kind,
      String evidence,
      String remedy,
      BiFunction<String, List<Sighting>, Optional<Trouble>> test) {
    List<Trouble> troubles =
        shots.units().keySet().stream()
            .filter(name -> kind == Finding.Kind.LABEL_LEAK || !Catalogue.isBookkeeping(name))
            .flatMap(name -> test.apply(name, sightings.getOrDefault(name, List.of())).stream())
            .toList();
    List<String> alike =
        troubles.stream()
            .collect(
                Collectors.groupingBy(
                    Trouble::evidence,
                    LinkedHashMap::new,
                    Collectors.mapping(Trouble::signal, Collectors.toList())))
            .entrySet()
            .stream()
            .map(group -> Text.some(group.getValue()) + " (" + group.getKey() + ")")
            .toList();
    return troubles.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Finding(
                kind,
                evidence.formatted(Text.some(alike)),
                troubles.stream().map(Trouble::signal).toList(),
                troubles.stream()
                    .flatMap(trouble -> trouble.shots.stream())
                    .distinct()
                    .sorted()
                    .toList(),
                remedy));
  }

  private static List<ShotId> ids(Stream<Sighting> seen) {
    return seen.map(Sighting::id).toList();
  }

  private Optional<Trouble> giveaway(String name, List<Sighting> seen) {
    return Giveaways.reason(name, seen, shots)
        .filter(_ -> !Catalogue.isIndex(name))
        .map(reason -> new Trouble(name, reason, ids(seen.stream())));
  }

  private Optional<Trouble> sampling(String name, List<Sighting> seen) {
    RecordingLeaks leaks = new RecordingLeaks(seen, shots);
    return leaks
        .sampling()
        .map(
            excess ->
                new Trouble(
                    name,
                    "every %s in %s, against the usual %s"
                        .formatted(
                            Durations.format(
                                Durations.round(lastInterval(seen, Set.copyOf(excess.shots())))),
                            Text.count(excess.shots().size(), "disruptive shot"),
                            Durations.format(leaks.usualInterval())),
                    excess.shots()));
  }

  private static double lastInterval(List<Sighting> seen, Set<ShotId> among) {
    return Quantiles.of(
            seen,
            each -> among.contains(each.id()) ? each.summary().ending().interval() : Double.NaN)
        .median();
  }

  private Optional<Trouble> loss(String name, List<Sighting> seen) {
    return new RecordingLeaks(seen, shots)
        .loss()
        .map(
            excess ->
                new Trouble(
                    name,
                    "before %s of them, against %s otherwise"
                        .formatted(
                            Text.percent(excess.before().value()),
                            Text.percent(excess.otherwise().value())),
                    excess.shots()));
  }

  private Optional<Trouble> absence(String name, List<Sighting> seen) {
    return new RecordingLeaks(seen, shots)
        .absence()
        .map(
            excess ->
                new Trouble(
                    name,
                    "%s of disruptive shots, and %s of safe ones"
                        .formatted(
                            Text.percent(excess.before().value()),
                            Text.percent(excess.otherwise().value())),
                    excess.shots()));
  }

  private Optional<Trouble> units(String name, List<Sighting> seen) {
    Quantiles scales = Quantiles.of(seen, each -> each.summary().scale());
    Optional<Catalogue.Entry> known = Catalogue.find(name);
    boolean mayBeOff = known.map(Catalogue.Entry::mayBeOff).orElse(true);
    double usual = mayBeOff ? scales.at(1) : scales.median();
    if (usual > 0
        && (usual < known.map(Catalogue.Entry::least).orElse(0f)
            || Quantiles.of(seen, each -> each.summary().valid()).median() < 0.5)) {
      return Optional.of(
          new Trouble(
              name,
              ("typically " + Text.number(usual, 2) + " " + shots.units().get(name)).strip(),
              ids(seen.stream())));
    }
    // A shot with no plasma has a small current too, but not with the size of a real one's a prefix
    // away.
    List<ShotId> odd =
        name.equals(Shot.CURRENT)
            ? ids(seen.stream().filter(each -> isAPrefixApart(each.summary().scale() / usual, 0.3)))
            : lowerCluster(seen);
    return Optional.of(
            new Trouble(
                name,
                "a factor of a thousand or more apart in " + Text.count(odd.size(), "shot"),
                odd))
        .filter(_ -> !odd.isEmpty());
  }

  /** Whether a ratio is within so many decades of a thousand or a million, either way. */
  private static boolean isAPrefixApart(double ratio, double decades) {
    return DoubleStream.of(3, 6)
        .anyMatch(prefix -> Math.abs(Math.abs(Math.log10(ratio)) - prefix) < decades);
  }

  /** The shots below a wide gap in the sizes, if the two sides are a prefix apart. */
  private static List<ShotId> lowerCluster(List<Sighting> seen) {
    List<Sighting> sorted =
        seen.stream()
            .filter(each -> each.summary().scale() > 0)
            .sorted(Comparator.comparingDouble(each -> each.summary().scale()))
            .toList();
    double[] scales = sorted.stream().mapToDouble(each -> each.summary().scale()).toArray();
    int fewest = Math.max(3, scales.length / 20);
    return IntStream.rangeClosed(fewest, scales.length - fewest)
        .filter(
            split ->
                scales[split] > 10 * scales[split - 1]
                    && isAPrefixApart(scales[(split + scales.length) / 2] / scales[split / 2], 0.5))
        .mapToObj(split -> ids(sorted.stream().limit(split)))
        .findFirst()
        .orElse(List.of());
  }

  private Optional<Trouble> outliers(String name, List<Sighting> seen) {
    double usual = Quantiles.of(seen, each -> each.summary().largest()).median();
    double limit =
        ABSURD * Math.max(usual, Quantiles.of(seen, each -> each.summary().scale()).at(1));
    double absurd =
        Math.min(limit, 1e4 * Quantiles.of(seen, each -> each.summary().scale()).at(0.95));
    List<ShotId> wild =
        ids(seen.stream().filter(each -> absurd > 0 && each.summary().largest() > absurd));
    return Optional.of(wild)
        .filter(_ -> !wild.isEmpty())
        .map(
            _ ->
                new Trouble(
                    name,
                    "up to "
                        + Text.number(Quantiles.of(seen, each -> each.summary().largest()).at(1), 2)
                        + " in "
                        + Text.count(wild.size(), "shot"),
                    wild));
  }

  private Optional<Trouble> constant(String name, List<Sighting> seen) {
    return Optional.of(seen)
        .filter(
            _ ->
                Sighting.isFixed(seen)
                    && !GEOMETRY.contains(name)
                    && !shots.background().constants().contains(name))
        .map(
            _ ->
                new Trouble(
                    name,
                    seen.isEmpty()
                        ? "no values"
                        : "always " + Text.number(seen.getFirst().summary().constant()),
                    shots.ids()));
  }
}
