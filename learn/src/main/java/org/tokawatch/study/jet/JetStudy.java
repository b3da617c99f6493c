package org.tokawatch.study.jet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.explain.Importance;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Target;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.work.Workers;

/**
 * Croonen et al., "Tokamak disruption prediction using different machine learning techniques": five
 * models, each on ten standard signals and on six that should carry over to another machine.
 */
public final class JetStudy {
  private static final List<String> STANDARD =
      List.of(
          "ip",
          "n_equal_1_mode",
          "li",
          "wmhd",
          "dwmhd_dt",
          "n_e",
          "p_rad",
          "p_in",
          "p_nbi",
          "p_icrf",
          "q95",
          "bt");
  private static final List<String> PORTABLE =
      List.of("ip_over_bt", "mode_fraction", "li", "greenwald_fraction", "power_fraction", "q95");
  private static final int FEWEST_DISRUPTIONS = 20;

  private final StudySetup setup;
  private final Workers workers;
  private final Shots shots;
  private final Sequences sequences;
  private final Split whole;
  private final Shots train;
  private final Shots validation;
  private final Shots test;
  private final List<Predictor> standardPredictors = new ArrayList<>();

  public JetStudy(Shots given, StudySetup setup) {
    this.setup = setup;
    workers = setup.workers();
    shots = given.usable();
    int disruptions = shots.where(Label::isDisruptive).size();
    if (disruptions < FEWEST_DISRUPTIONS) {
      throw new BadInputException(
          "%s has %s, and this study takes %d. Add shots that disrupt, or check the labels."
              .formatted(shots.name(), Text.count(disruptions, "disruption"), FEWEST_DISRUPTIONS));
    }
    Sequences paced = Sequences.of(shots, workers);
    sequences = new Sequences(paced.scale(), setup.common().options().step().orElse(paced.step()));
    whole = setup.split(shots, 0.2);
    Split rest = setup.split(whole.train().where(Label::isDisruptive), 0.25);
    train = rest.train();
    validation = rest.test();
    test = whole.test().where(Label::isDisruptive);
  }

  /** Simulated shots, kept at 100 Hz, which is more than the study reads. */
  public static Shots simulated(Machine machine, long seed) {

    return Simulator.shots(machine, machine == Machine.LARGE ? 1200 : 500, seed)
        .mapped(
            shot ->
                shot.withSignals(
                    (_, signal) -> signal.every((int) Math.round(0.01 / signal.interval()))))
        .inMemory();
  }

  /** With another machine's shots, it also tests the predictors there. */
  public JetFindings run(Optional<Shots> otherMachine) {
    Set<String> have = shots.units().keySet();
    List<String> standard = standard(have);
    Optional<Shots> other = otherMachine.map(Shots::usable);
    other.ifPresent(this::requireOtherShots);
    List<JetFindings.Inputs> inputs = new ArrayList<>(List.of(inputs(false, standard)));
    List<String> portable = Catalogue.available(PORTABLE, have);
    if (!portable.isEmpty()) {
      inputs.add(inputs(true, portable));
    }
    return new JetFindings(
        sequences.step(),
        sequences.target(),
        List.of(train.size(), validation.size(), test.size()),
        gaps(standard),
        inputs,
        other.map(this::transfer),
        Evaluations.besideOurs(standardPredictors, ours(standard), whole));
  }

  /**
   * The user's signals, or else the paper's that have values. Its input power is their sum, where
   * the data has that.
   */
  private List<String> standard(Set<String> have) {
    List<String> asked =
        setup.common().options().signals().stream().map(Catalogue::canonical).toList();
    List<String> found =
        asked.isEmpty()
            ? STANDARD.stream()
                .filter(
                    name ->
                        have.contains(name)
                            && !(have.contains("p_in")
                                && List.of("p_nbi", "p_icrf").contains(name)))
                .toList()
            : asked;
    if (found.isEmpty()) {
      throw new BadInputException(
          "%s has none of the paper's signals: %s. Name yours with --signals."
              .formatted(shots.name(), Text.some(STANDARD)));
    }
    return found;
  }

  private Training ours(List<String> signals) {
    Target target = sequences.target();
    return setup
        .ours(
            sequences.step(),
            new WarningWindow(target.positive().from(), target.negatives().getFirst().from()),
            signals)
        .signals(signals.toArray(String[]::new))
        .pacedBy(shots);
  }

  private List<Training> trainings(boolean portable, List<String> signals) {
    return setup.published(
        ours(signals),
        JetModels.published(portable, sequences.ticks()),
        Scaler.STANDARD,
        sequences.target());
  }

  private JetFindings.Inputs inputs(boolean portable, List<String> signals) {
    String name = portable ? "portable" : "standard";
    List<JetFindings.Result> results = new ArrayList<>();
    List<Importance> importance = List.of();
    for (Training training : trainings(portable, signals)) {
      long start = System.nanoTime();
      Predictor predictor = setup.fit(name, training, train);
      results.add(result(name, training, predictor, (System.nanoTime() - start) / 1e9));
      if (!portable) {
        standardPredictors.add(predictor);
      }
      if (training.trainer() instanceof Forest) {
        TrainingSet unseen =
            new TrainingSet(
                predictor.plan(),
                test,
                sequences.target(),
                training.goal().window(),
                0,
                setup.seed(),
                workers,
                _ -> {});
        importance = Importance.of(predictor, unseen.examples(10_000), setup.seed(), workers);
      }
    }
    return new JetFindings.Inputs(name, signals, results, importance);
  }

  private JetFindings.Result result(
      String name, Training training, Predictor predictor, double trainingSeconds) {
    record Point(String settings, Predictor predictor, double f1) {}
    Point best =
        JetModels.grid(training.trainer()).entrySet().stream()
            .map(
                point -> {
                  Predictor fitted =
                      point.getValue().equals(training.trainer())
                          ? predictor
                          : setup.fit(name + " grid", training.with(point.getValue()), train);
                  return new Point(point.getKey(), fitted, score(fitted, validation).f1());
                })
            .max(Comparator.comparingDouble(Point::f1))
            .orElseThrow();
    Predictor robust =
        setup.fit(
            name + " with our scaling",
            training.with(training.options().with(options -> options.scaler = Scaler.ROBUST)),
            train);
    Sequences.Score published = sequences.score(predictor, test, workers);
    return new JetFindings.Result(
        training.trainer().family(),
        published.confusion(),
        published.warnings(),
        best.settings,
        score(best.predictor, test),
        score(robust, test),
        trainingSeconds,
        secondsATick(predictor));
  }

  private Confusion score(Predictor predictor, Shots disruptive) {
    return sequences.score(predictor, disruptive, workers).confusion();
  }

  private double secondsATick(Predictor predictor) {
    return Quantiles.of(
            test.spread(20).ids(),
            id -> {
              Shot.Rows rows = test.load(id).rows(predictor.plan().sampling().names());
              AtomicInteger armed = new AtomicInteger();
              Monitor monitor =
                  predictor.monitor((_, score, _) -> armed.addAndGet(Float.isNaN(score) ? 0 : 1));
              long start = System.nanoTime();
              rows.play(monitor::step);
              return (System.nanoTime() - start) / 1e9 / armed.get();
            })
        .median();
  }

  private List<JetFindings.Gaps> gaps(List<String> signals) {
    Shots disruptive = shots.where(Label::isDisruptive).spread(1200);
    return workers.map(
        "finding gaps",
        signals.stream().filter(shots.units()::containsKey).toList(),
        name ->
            new JetFindings.Gaps(
                name,
                disruptive.ids().stream()
                    .map(disruptive::load)
                    .mapToDouble(shot -> missingShare(shot, name))
                    .toArray()));
  }

  /**
   * The share of the time before the disruption that lies outside the signal's first and last
   * values.
   */
  private static double missingShare(Shot shot, String name) {
    double start = shot.times()[0];
    double end = shot.label().time();
    return shot.signal(name)
        .map(Signal::present)
        .filter(signal -> signal.size() > 0)
        .map(
            signal ->
                Math.clamp(
                    1
                        - (Math.min(end, signal.times()[signal.size() - 1]) - signal.times()[0])
                            / (end - start),
                    0,
                    1))
        .orElse(1.0);
  }

  private void requireOtherShots(Shots other) {
    if (other.where(Label::isDisruptive).size() == 0) {
      throw new BadInputException(
          other.name() + " has no disruptions to test on. Check its labels.");
    }
  }

  /** Both sets are fitted again on what the two machines share, with Ip/(aB) in place of Ip/B. */
  private JetFindings.Transfer transfer(Shots other) {
    Set<String> shared =
        other.units().keySet().stream()
            .filter(shots.units()::containsKey)
            .collect(Collectors.toSet());
    List<String> standard = Catalogue.available(standard(shots.units().keySet()), shared);
    List<String> portable = Catalogue.portable(shared);
    Set<String> notes = new LinkedHashSet<>();
    Sequences theirs = Sequences.of(other, workers);
    Shots disruptive = other.where(Label::isDisruptive);
    Function<Training, Optional<Confusion>> moved =
        training -> {
          Predictor predictor = setup.fit("transfer", training, train);
          try {
            Compatibility.check(predictor, disruptive);
          } catch (BadInputException e) {
            notes.add(String.valueOf(e.getMessage()));
            return Optional.empty();
          }
          Shots unseen = Fingerprints.unseen(predictor, disruptive, workers).shots();
          if (unseen.size() < disruptive.size()) {
            notes.add(
                "Left out: "
                    + Text.count(disruptive.size() - unseen.size(), "disruption")
                    + " that the predictors were trained on.");
          }
          return Optional.of(theirs.score(predictor, unseen, workers).confusion());
        };
    List<Training> standards = trainings(false, standard);
    List<Training> portables = trainings(true, portable);
    List<JetFindings.Moved> results =
        IntStream.range(0, standards.size())
            .mapToObj(
                i ->
                    new JetFindings.Moved(
                        standards.get(i).trainer().family(),
                        standard.isEmpty() ? Optional.empty() : moved.apply(standards.get(i)),
                        moved.apply(portables.get(i))))
            .toList();
    return new JetFindings.Transfer(
        (other.simulated() && !other.name().startsWith(ShotId.SIMULATED)
                ? "the simulated shots in "
                : "")
            + Text.withoutFolders(other.name()),
        other.simulated(),
        disruptive.size(),
        standard,
        portable,
        results,
        List.copyOf(notes));
  }
}
