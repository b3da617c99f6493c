package org.tokawatch.study.jet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.explain.Importance;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Device;
import org.tokawatch.train.FeatureSet;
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
  private static final int FEWEST_DISRUPTIONS = 20;

  private record Fitted(Training training, Predictor predictor, double seconds) {}

  private final StudySetup setup;
  private final Workers workers;
  private final Shots shots;
  private final Sequences sequences;
  private final Split whole;
  private final Shots train;
  private final Shots validation;
  private final Shots test;

  public JetStudy(Shots given, StudySetup setup) {
    this.setup = setup;
    workers = setup.workers();
    shots = StudySetup.withDisruptions(given, FEWEST_DISRUPTIONS);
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
    Set<String> present = train.signalsWithValues();
    List<String> standard = JetSignals.standard(present, setup.common().options().signals());
    if (standard.isEmpty()) {
      throw new BadInputException(
          shots.name()
              + " has none of the paper's signals, such as ip, li and n_e. Name yours with --signals.");
    }
    Optional<Transfer> transfer = otherMachine.map(other -> new Transfer(other, workers));
    List<Fitted> standards = fit(false, standard);
    List<JetFindings.Inputs> inputs =
        new ArrayList<>(List.of(inputs("standard", standard, standards)));
    List<String> portable = JetSignals.portable(present);
    if (!portable.isEmpty()) {
      inputs.add(inputs("portable", portable, fit(true, portable)));
    }
    return new JetFindings(
        sequences.step(),
        sequences.target(),
        List.of(train.size(), validation.size(), test.size()),
        JetSignals.gaps(
            standards.getFirst().predictor.plan().sampling(),
            shots.where(Label::isDisruptive),
            workers),
        inputs,
        transfer.map(
            other ->
                other.run(
                    present,
                    standard,
                    (isPortable, signals) -> predictors(fit(isPortable, signals)))),
        Evaluations.besideOurs(predictors(standards), ours(standard), whole));
  }

  private static List<Predictor> predictors(List<Fitted> fitted) {
    return fitted.stream().map(Fitted::predictor).toList();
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

  private List<Fitted> fit(boolean portable, List<String> signals) {
    return setup
        .published(
            ours(signals),
            JetModels.published(portable, sequences.ticks()),
            Scaler.STANDARD,
            sequences.target())
        .stream()
        .map(
            training -> {
              long start = System.nanoTime();
              Predictor predictor = setup.fit(portable ? "portable" : "standard", training, train);
              return new Fitted(training, predictor, (System.nanoTime() - start) / 1e9);
            })
        .toList();
  }

  private JetFindings.Inputs inputs(String name, List<String> signals, List<Fitted> models) {
    Predictor forest =
        models.stream()
            .filter(model -> model.training.trainer() instanceof Forest)
            .findFirst()
            .orElseThrow()
            .predictor;
    TrainingSet unseen =
        new TrainingSet(
            forest.plan(),
            test,
            sequences.target(),
            forest.provenance().goal().window(),
            0,
            setup.seed(),
            Device.CPU,
            workers,
            _ -> {});
    return new JetFindings.Inputs(
        name,
        signals,
        models.stream()
            .map(model -> result(name, model.training, model.predictor, model.seconds))
            .toList(),
        Importance.of(
            forest.plan(), forest.model(), unseen.examples(10_000), setup.seed(), workers));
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
            training.with(
                training
                    .options()
                    .with(
                        options -> {
                          options.scaler = Scaler.ROBUST;
                          options.features = Optional.of(FeatureSet.FLAGGED);
                        })),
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
}
