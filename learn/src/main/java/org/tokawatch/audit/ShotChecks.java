package org.tokawatch.audit;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.shot.Label;

/** The checks of whole shots, and of their labels. */
final class ShotChecks {
  private static final int FEWEST_OF_A_CLASS = 8;

  /**
   * A difference of this many standard errors is not chance, even among the several that are looked
   * for.
   */
  private static final double CLEAR = 4;

  private final Shots shots;
  private final WarningWindow window;
  private final List<ShotProfile> all;
  private final List<ShotProfile> disruptive;
  private final List<ShotProfile> safe;

  ShotChecks(Shots shots, List<ShotProfile> all, WarningWindow window) {
    this.shots = shots;
    this.all = all;
    this.window = window;
    disruptive = all.stream().filter(shot -> shot.label().isDisruptive()).toList();
    safe = all.stream().filter(shot -> shot.label().isSafe()).toList();
  }

  Stream<Finding> findings() {
    return Stream.of(
            duplicates(), repeatedTimes(), clock(), current(), campaign(), labels(), recordEnds())
        .flatMap(Optional::stream);
  }

  private static Optional<Finding> finding(
      Finding.Kind kind, String evidence, Stream<ShotProfile> affected, String remedy) {
    return Optional.of(
            new Finding(
                kind, evidence, List.of(), affected.map(ShotProfile::id).sorted().toList(), remedy))
        .filter(finding -> !finding.affected().isEmpty());
  }

  private Optional<Finding> duplicates() {
    List<List<ShotProfile>> copies = ShotProfile.copies(all);
    return finding(
        Finding.Kind.DUPLICATE_SHOTS,
        "Shots have the very same signals: "
            + Text.some(
                copies.stream()
                    .map(
                        same ->
                            same.stream()
                                .map(shot -> shot.id().toString())
                                .collect(Collectors.joining(" = ")))
                    .toList())
            + ".",
        copies.stream().flatMap(List::stream),
        "Training and testing use only one of each: the first that is labelled. Check the extraction.");
  }

  private Optional<Finding> repeatedTimes() {
    List<ShotProfile> repeating =
        all.stream()
            .filter(shot -> shots.background().repeatingTimes().contains(shot.id()))
            .toList();
    return finding(
        Finding.Kind.DUPLICATE_TIMES,
        "Rows share a time stamp in " + Text.count(repeating.size(), "shot") + ".",
        repeating.stream(),
        "Such rows are averaged. If they are of different shots, add a 'machine' column; if the times were rounded, save more digits.");
  }

  /** The best alarm at a fixed time that few safe shots live to see. */
  private Optional<Finding> clock() {
    DoubleFunction<Stream<ShotProfile>> onTime =
        time ->
            disruptive.stream()
                .filter(
                    shot ->
                        time >= shot.start()
                            && !window.tooLate(shot.label().time() - time)
                            && !window.tooEarly(shot.label().time() - time));
    double earliest =
        safe.isEmpty() ? Double.NEGATIVE_INFINITY : Quantiles.of(safe, ShotProfile::end).at(0.9);
    return shots.where(Label::isDisruptive).spread(200).labels().values().stream()
        .map(label -> label.time() - window.min())
        .filter(time -> time > earliest)
        .max(Comparator.comparingLong(time -> onTime.apply(time).count()))
        .filter(
            time ->
                disruptive.size() >= FEWEST_OF_A_CLASS
                    && onTime.apply(time).count() >= 0.4 * disruptive.size())
        .flatMap(
            time ->
                finding(
                    Finding.Kind.CLOCK_SKILL,
                    "An alarm at %s in every shot is %s ahead of %s of the disruptions%s."
                        .formatted(
                            Durations.format(time),
                            window,
                            Text.percent(onTime.apply(time).count() / (double) disruptive.size()),
                            safe.isEmpty()
                                ? ""
                                : ", and nine in ten safe shots have ended by then"),
                    onTime.apply(time),
                    "The time is never a feature, but other signals can stand in for it. Judge a model by its lead over the clock baseline."));
  }

  /**
   * The chance that a disruptive shot has more of something than a safe one, if that is clearly far
   * from a half.
   */
  private OptionalDouble separation(ToDoubleFunction<ShotProfile> quantity) {
    Function<List<ShotProfile>, List<Response>> ranked =
        kind ->
            kind.stream()
                .map(shot -> (float) quantity.applyAsDouble(shot))
                .filter(Float::isFinite)
                .map(Response::peakingAt)
                .toList();
    Sweep sweep = new Sweep(ranked.apply(disruptive), ranked.apply(safe));
    double error = Math.sqrt((1.0 / sweep.disruptions() + 1.0 / sweep.safeShots()) / 12);
    return Math.abs(sweep.auc() - 0.5) > Math.max(0.2, CLEAR * error)
        ? OptionalDouble.of(sweep.auc())
        : OptionalDouble.empty();
  }

  private Optional<Finding> current() {
    return separation(ShotProfile::current).stream()
        .boxed()
        .findFirst()
        .flatMap(
            auc ->
                finding(
                    Finding.Kind.CONFOUNDED,
                    "The class follows the current: disruptive shots typically peak at %s A and safe ones at %s A, which tells them apart at an AUC of %s."
                        .formatted(
                            Text.number(Quantiles.of(disruptive, ShotProfile::current).median(), 3),
                            Text.number(Quantiles.of(safe, ShotProfile::current).median(), 3),
                            Text.fixed(Math.max(auc, 1 - auc), 2)),
                    disruptive.stream(),
                    "A model may learn the scenario and not the precursor. Judge it by its lead over the one-signal baseline, and by the report's rates by current."));
  }

  private Optional<Finding> campaign() {
    Shots labelled = shots.where(label -> label.isDisruptive() || label.isSafe());
    if (Math.min(disruptive.size(), safe.size()) < FEWEST_OF_A_CLASS) {
      return Optional.empty();
    }
    Map<String, Shots> groups = labelled.campaigns();
    if (groups.size() < 2) {
      groups = labelled.blocks(4);
    }
    Map<String, Rate> rates = new LinkedHashMap<>();
    groups.forEach(
        (name, part) -> rates.put(name, new Rate(part.count(Label::isDisruptive), part.size())));
    Map.Entry<String, Rate> most =
        Collections.max(
            rates.entrySet(), Comparator.comparingDouble(group -> group.getValue().low()));
    Map.Entry<String, Rate> fewest =
        Collections.min(
            rates.entrySet(), Comparator.comparingDouble(group -> group.getValue().high()));
    Shots worst = Objects.requireNonNull(groups.get(most.getKey()));
    return finding(
            Finding.Kind.CONFOUNDED,
            "The class follows the campaign: %s disrupt in %s, and %s in %s."
                .formatted(
                    Text.percent(most.getValue().value()),
                    most.getKey(),
                    Text.percent(fewest.getValue().value()),
                    fewest.getKey()),
            all.stream().filter(shot -> worst.labels().containsKey(shot.id())),
            "A model may learn to recognise the campaign. Give a 'campaign' column, and test with --split campaign.")
        .filter(_ -> most.getValue().low() - fewest.getValue().high() > 0.25);
  }

  private Optional<Finding> labels() {
    List<ShotProfile> judged =
        Stream.concat(disruptive.stream(), safe.stream())
            .filter(shot -> shot.detected().known())
            .toList();
    List<ShotProfile> quenched =
        judged.stream()
            .filter(shot -> shot.label().isSafe() && shot.detected().isDisruptive())
            .toList();
    List<ShotProfile> gentle =
        judged.stream()
            .filter(shot -> shot.label().isDisruptive() && shot.detected().isSafe())
            .toList();
    List<ShotProfile> shifted =
        judged.stream()
            .filter(
                shot ->
                    Math.abs(shot.label().time() - shot.detected().time())
                        > Math.max(
                            3 * shot.interval(), 0.03 * Math.sqrt(shot.end() - shot.start())))
            .toList();
    return finding(
            Finding.Kind.LABEL_DISAGREES,
            "The quench detector finds a quench in %s, none in %s, and another time for %s."
                .formatted(
                    Text.count(quenched.size(), "safe shot"),
                    Text.count(gentle.size(), "disruptive shot"),
                    Text.count(shifted.size(), "disruption")),
            Stream.of(quenched, gentle, shifted).flatMap(List::stream),
            "The given labels are used. Look at those shots, then correct a label file, or give --labels detect.")
        // The end of a fast ramp-down now and then passes for a quench.
        .filter(
            finding ->
                finding.affected().size() > quenched.size()
                    || quenched.size() > 0.03 * safe.size()
                    || quenched.stream().anyMatch(ShotProfile::sharp));
  }

  private Optional<Finding> recordEnds() {
    List<ShotProfile> cut =
        disruptive.stream()
            .filter(shot -> shot.lastRow() < shot.label().time() + 1.5 * shot.interval())
            .toList();
    return finding(
            Finding.Kind.RECORD_END,
            "The record stops at or before the disruption in %d of %s."
                .formatted(cut.size(), Text.count(disruptive.size(), "disruptive shot")),
            cut.stream(),
            "A predictor cannot see that a record is about to end, so this gives no free alarm. It does keep the quench detector from checking those labels.")
        .filter(_ -> cut.size() >= Math.max(FEWEST_OF_A_CLASS, disruptive.size() / 2));
  }
}
