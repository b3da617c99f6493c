package org.tokawatch.study.aditya;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Correlation;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Target;
import org.tokawatch.train.Timing;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.Transformer;

/**
 * "Early Prediction of Current Quench Events in the ADITYA Tokamak using Transformer based Data
 * Driven Models": an LSTM against a transformer, at several required warnings and mixes of shots.
 */
public final class AdityaStudy {
  private static final List<String> CANDIDATES =
      List.of("v_loop", "p_rad", "c_iii", "h_alpha", "hxr", "sxr", "mirnov");
  private static final int COMPANIONS = 5;
  private static final int FEWEST_OF_A_CLASS = 10;
  private static final double TEST_SHARE = 0.3;

  /** The paper gives no sizes. */
  private static final List<Trainer> MODELS =
      List.of(
          new Lstm(32, 2, 0, 0, Schedule.plain(2000, 16, 0.01)),
          new Transformer(32, 2, 2, 80, 0.1, Schedule.plain(1500, 16, 0.003)));

  private final StudySetup setup;
  private final Shots given;
  private final boolean ownLabels;
  private final QuenchClusters clusters;
  private final Shots shots;
  private final double stretch;
  private final double forgivenAfter;

  /**
   * Labels the shots.
   *
   * @param ownLabels whether to use the labels that the shots have, and not the paper's clusters
   */
  public AdityaStudy(Shots given, boolean ownLabels, StudySetup setup) {
    this.given = given;
    this.ownLabels = ownLabels;
    this.setup = setup;
    if (given.ids().stream().allMatch(id -> Current.of(given.load(id)).isEmpty())) {
      throw new BadInputException(
          given.name()
              + " has no values of 'ip', and this study is built on the plasma current. Add it.");
    }
    clusters = QuenchClusters.of(ownLabels ? given : Labelling.detect(given));
    shots =
        (ownLabels ? given.usable().where(label -> !label.mitigated()) : clusters.label(given))
            .mapped(AdityaStudy::clipped);
    if (Math.min(shots.count(Label::isDisruptive), shots.count(Label::isSafe))
        < FEWEST_OF_A_CLASS) {
      throw new BadInputException(
          "%s has %d disruptive and %d safe shots %s, and this study takes %d of each. Add shots%s."
              .formatted(
                  given.name(),
                  shots.count(Label::isDisruptive),
                  shots.count(Label::isSafe),
                  ownLabels ? "by its own labels" : "after clustering and trimming",
                  FEWEST_OF_A_CLASS,
                  ownLabels ? "" : ", or try --own-labels"));
    }
    double longer = clusters.median() / 0.072;
    stretch = longer > 1.5 ? Math.rint(longer) : 1;
    forgivenAfter = clusters.start() + 0.065 * stretch;
  }

  /** Simulated shots with about the paper's share of disruptions. */
  public static Shots simulated(long seed) {
    Shots all = Simulator.shots(Machine.SHORT_PULSE, 2400, seed);
    return all.thinned(Label::isSafe, all.size() - all.count(Label::isSafe)).inMemory();
  }

  /** The current made positive, with what is then negative set to zero. */
  private static Shot clipped(Shot shot) {
    float direction = Current.of(shot).map(Current::direction).orElse(1f);
    return shot.withSignals(
        (name, signal) ->
            name.equals(Shot.CURRENT)
                ? signal.map(value -> Math.max(0, direction * value))
                : signal);
  }

  public AdityaFindings run() {
    Split split = setup.split(shots, TEST_SHARE);
    List<AdityaFindings.Candidate> candidates = candidates(split.train());
    List<String> signals =
        Stream.concat(
                Stream.of(Shot.CURRENT),
                candidates.stream()
                    .filter(AdityaFindings.Candidate::chosen)
                    .map(AdityaFindings.Candidate::name))
            .distinct()
            .toList();
    double step = Math.max(0.0002 * stretch, Timing.of(shots, setup.workers()).interval());
    double shift = 0.016 * stretch;
    Training ours = setup.ours(step, new WarningWindow(shift / 2, 0.03 * stretch), signals);
    Target target =
        new Target(
            new Target.Span(0, shift), List.of(new Target.Span(shift, Double.POSITIVE_INFINITY)));
    List<Training> trainings = setup.published(ours, MODELS, Scaler.UNIT, target);

    Evaluation scorecard =
        Evaluations.besideOurs(
            trainings.stream()
                .map(training -> setup.fit("all shots", training, split.train()))
                .toList(),
            ours.with(Transformer.defaults()),
            split);
    List<AdityaFindings.Result> byWarning =
        IntStream.range(0, trainings.size())
            .boxed()
            .flatMap(
                model ->
                    IntStream.rangeClosed(5, 20)
                        .mapToObj(
                            millis ->
                                result(
                                    trainings.get(model).trainer().family(),
                                    scorecard.models().get(model).card(),
                                    stretch * millis / 1e3)))
            .toList();
    return new AdityaFindings(
        stretch,
        ours.options().step().orElseThrow(),
        shift,
        forgivenAfter,
        labels(),
        candidates,
        byWarning,
        mixes(trainings, ours.goal().window()),
        scorecard);
  }

  /** The five of the paper's signals that follow the current most closely, or else the user's. */
  private List<AdityaFindings.Candidate> candidates(Shots train) {
    List<String> asked =
        setup.common().options().signals().stream().map(Catalogue::canonical).toList();
    List<String> names =
        (asked.isEmpty() ? CANDIDATES : asked)
            .stream()
                .filter(name -> train.units().containsKey(name) && !name.equals(Shot.CURRENT))
                .toList();
    Shots some = train.spread(300);
    List<Double> correlations =
        setup
            .workers()
            .map(
                "correlating signals",
                names,
                name -> {
                  Correlation correlation = new Correlation();
                  some.ids().stream()
                      .map(some::load)
                      .forEach(
                          shot ->
                              shot.signal(name)
                                  .ifPresent(
                                      signal ->
                                          shot.signal(Shot.CURRENT)
                                              .map(Signal::present)
                                              .ifPresent(
                                                  ip -> {
                                                    float[] held = signal.heldAt(ip.times());
                                                    IntStream.range(0, held.length)
                                                        .forEach(
                                                            i ->
                                                                correlation.add(
                                                                    ip.values()[i], held[i]));
                                                  })));
                  return correlation.value();
                });
    List<Integer> order =
        IntStream.range(0, names.size())
            .filter(i -> !correlations.get(i).isNaN())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -Math.abs(correlations.get(i))))
            .toList();
    return order.stream()
        .map(
            i ->
                new AdityaFindings.Candidate(
                    names.get(i),
                    correlations.get(i),
                    !asked.isEmpty() || order.indexOf(i) < COMPANIONS))
        .toList();
  }

  private AdityaFindings.Labels labels() {
    Shots both = shots.keep(id -> given.label(id).known());
    return new AdityaFindings.Labels(
        ownLabels,
        clusters.median(),
        clusters.timesOf(given),
        clusters.timesOf(shots.where(Label::isDisruptive)),
        clusters.timesOf(shots.where(Label::isSafe)),
        new Rate(
            both.keep(id -> given.label(id).kind() == shots.label(id).kind()).size(), both.size()));
  }

  private AdityaFindings.Result result(String model, Scorecard card, double warning) {
    return score(model, card, warning, forgivenAfter);
  }

  /** By the paper's definitions, and by strict ones. */
  static AdityaFindings.Result score(
      String model, Scorecard card, double warning, double forgivenAfter) {
    Predicate<Scorecard.Result> disruptive = result -> result.outcome().disruptive();
    Predicate<Scorecard.Result> inTime =
        result -> result.warning() >= warning - WarningWindow.SLACK;
    return new AdityaFindings.Result(
        model,
        warning,
        Confusion.of(
            card.results(),
            disruptive,
            result ->
                disruptive.test(result)
                    ? inTime.test(result)
                    : result.response().alarmTime() <= forgivenAfter),
        Confusion.of(
            card.results(),
            disruptive,
            result ->
                result.outcome() == Outcome.FALSE_ALARM
                    || (inTime.test(result) && result.outcome() != Outcome.PREMATURE)));
  }

  /** The natural mix and three biased ones, all of the largest size that each can fill. */
  private List<AdityaFindings.Mix> mixes(List<Training> trainings, WarningWindow window) {
    int disruptive = shots.count(Label::isDisruptive);
    int safe = shots.count(Label::isSafe);
    double natural = disruptive / (double) shots.size();
    List<Double> shares = List.of(natural, 0.6, 0.7, 0.8);
    int size =
        (int)
            shares.stream()
                .mapToDouble(share -> Math.min(disruptive / share, safe / (1 - share)))
                .min()
                .orElseThrow();
    double length = Quantiles.of(clusters.timesOf(shots)).at(1);
    List<AdityaFindings.Mix> mixes = new ArrayList<>();
    for (double share : shares) {
      int count = (int) Math.round(share * size);
      Shots mix = shots.thinned(Label::isDisruptive, count).thinned(Label::isSafe, size - count);
      String name =
          (mixes.isEmpty() ? "natural, " : "") + Text.fixed(100 * share, 0) + "% disruptive";
      Split split = setup.split(mix, TEST_SHARE);
      // Rare disruptions leave the natural mix too few to train on, and then only its diversity is
      // shown.
      List<AdityaFindings.Result> results =
          trainings.stream()
              .filter(_ -> count >= FEWEST_OF_A_CLASS / 2)
              .map(
                  training -> {
                    Scorer scorer = Scorer.of(setup.fit(name, training, split.train()));
                    return result(
                        training.trainer().family(),
                        Scorecard.of(List.of(scorer), split.test(), window, setup.workers())
                            .getFirst(),
                        0.008 * stretch);
                  })
              .toList();
      mixes.add(
          new AdityaFindings.Mix(
              name,
              mix.size(),
              count,
              Diversity.of(mix, clusters.start(), length, setup.workers()),
              results));
    }
    return mixes;
  }
}
