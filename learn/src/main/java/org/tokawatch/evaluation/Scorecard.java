package org.tokawatch.evaluation;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.HeldOut.TestShot;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/** How a predictor did on some shots, at a threshold that was fixed beforehand. */
public record Scorecard(WarningWindow window, List<Result> results) {

  /** One shot, and what the predictor made of it. */
  public record Result(TestShot shot, Response response, Outcome outcome) {
    public ShotId id() {
      return new ShotId(shot.machine(), shot.number());
    }

    /** Seconds from the first alarm to the disruption; NaN without both. */
    public double warning() {
      return shot.disruptionTime() - response.alarmTime();
    }
  }

  private record Scored(TestShot shot, List<Response> responses) {}

  private record Scoring(List<Scorer> scorers, WarningWindow window) implements Job<Shot, Scored> {
    @Override
    public Scored run(Shot shot) {
      return new Scored(
          describe(shot), scorers.stream().map(scorer -> scorer.respond(shot, window)).toList());
    }
  }

  /** Scores the labelled shots that the predictor was not fitted on. */
  public static Scorecard of(Predictor predictor, Shots shots, WarningWindow window) {
    Workers workers = Workers.all();
    Compatibility.check(predictor, shots);
    Shots unseen =
        Fingerprints.unseen(
                predictor,
                shots.usable().delayedAsIn(predictor.provenance().data().availability()),
                workers)
            .shots();
    return of(List.of(Scorer.of(predictor)), unseen, window, workers).getFirst();
  }

  /** A scorecard for each scorer, on all the given shots, each of which is loaded once. */
  public static List<Scorecard> of(
      List<Scorer> scorers, Shots shots, WarningWindow window, Workers workers) {
    List<Scored> scored = workers.gather("scoring shots", shots, new Scoring(scorers, window));
    List<TestShot> facts = scored.stream().map(Scored::shot).toList();
    return IntStream.range(0, scorers.size())
        .mapToObj(
            i -> of(facts, scored.stream().map(each -> each.responses.get(i)).toList(), window))
        .toList();
  }

  /** From a response for each shot. */
  public static Scorecard of(List<TestShot> shots, List<Response> responses, WarningWindow window) {
    return new Scorecard(
        window,
        IntStream.range(0, shots.size())
            .mapToObj(
                i ->
                    new Result(
                        shots.get(i),
                        responses.get(i),
                        Outcome.of(shots.get(i), responses.get(i), window)))
            .toList());
  }

  private static TestShot describe(Shot shot) {
    Label label = shot.label();
    Optional<Current> current = Current.of(shot);
    return new TestShot(
        shot.id().machine(),
        shot.id().number(),
        label.time(),
        label.mitigated() ? label.mitigationTime() : Double.NaN,
        label.cause(),
        current
            .filter(_ -> label.isDisruptive())
            .map(ip -> ip.phaseAt(label.time()).toString())
            .orElse(""),
        current.map(Current::peak).orElse(Float.NaN));
  }

  public int count(Outcome outcome) {
    return count(result -> result.outcome == outcome);
  }

  private int count(Predicate<Result> wanted) {
    return (int) results.stream().filter(wanted).count();
  }

  /** An outcome's share of the disruptions, of the judged safe shots, or else of all shots. */
  public Rate rate(Outcome outcome) {
    return new Rate(
        count(outcome),
        count(
            result ->
                outcome.disruptive()
                    ? result.outcome.disruptive()
                    : !outcome.safe() || result.outcome.safe()));
  }

  public Rate onTime() {
    return rate(Outcome.ON_TIME);
  }

  public Rate falseAlarms() {
    return rate(Outcome.FALSE_ALARM);
  }

  /** The disruptions whose first alarm came at least this many seconds before them. */
  public Rate warnedBy(double warning) {
    return new Rate(
        count(
            result ->
                result.outcome.disruptive() && result.warning() >= warning - WarningWindow.SLACK),
        onTime().total());
  }

  /** The warning times of the disruptions that had an alarm. */
  public Quantiles warnings() {
    return Quantiles.of(
        results.stream().filter(result -> result.outcome.disruptive()).toList(), Result::warning);
  }

  /** What other thresholds would have done. */
  public Sweep sweep() {
    return new Sweep(
        results.stream()
            .filter(result -> result.outcome.disruptive())
            .map(Result::response)
            .toList(),
        results.stream()
            .filter(result -> result.outcome.safe() || result.outcome == Outcome.UNJUDGED)
            .map(Result::response)
            .toList());
  }

  /** The disruptions, by the phase of the shot that they fell in. */
  public Map<String, Scorecard> byPhase() {
    return by(TestShot::phase, Comparator.reverseOrder());
  }

  /** The disruptions that have a cause, by that. */
  public Map<String, Scorecard> byCause() {
    return by(TestShot::cause, Comparator.naturalOrder());
  }

  /** The shots in three bands of peak current with about as many in each, the lowest first. */
  public Map<String, Scorecard> byCurrent() {
    Quantiles currents = Quantiles.of(results, result -> result.shot.current());
    Map<String, Scorecard> bands = new LinkedHashMap<>();
    for (int band = 0; band < 3; band++) {
      double low = currents.at(band / 3.0);
      double high = currents.at((band + 1) / 3.0);
      boolean first = band == 0;
      List<Result> within =
          results.stream()
              .filter(
                  result -> (first || result.shot.current() > low) && result.shot.current() <= high)
              .toList();
      if (!within.isEmpty()) {
        bands.merge(
            Text.number(low / 1e3, 3) + " to " + Text.number(high / 1e3, 3) + " kA",
            new Scorecard(window, within),
            Scorecard::and);
      }
    }
    return bands;
  }

  /** The shots in {@link Blocks} of consecutive ones, the earliest first. */
  public List<Scorecard> byBlock() {
    return Blocks.of(results.stream().sorted(Comparator.comparing(Result::id)).toList()).stream()
        .map(block -> new Scorecard(window, block))
        .toList();
  }

  /** The shots of both. */
  public Scorecard and(Scorecard other) {
    return new Scorecard(window, Stream.concat(results.stream(), other.results.stream()).toList());
  }

  private Map<String, Scorecard> by(Function<TestShot, String> group, Comparator<String> order) {
    Map<String, Scorecard> groups = new TreeMap<>(order);
    results.stream()
        .filter(result -> !group.apply(result.shot).isEmpty())
        .collect(Collectors.groupingBy(result -> group.apply(result.shot)))
        .forEach((name, members) -> groups.put(name, new Scorecard(window, members)));
    return groups;
  }
}
