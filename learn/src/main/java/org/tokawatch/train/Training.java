package org.tokawatch.train;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.work.Workers;

/**
 * Makes a predictor from shots. It is immutable: each method that sets something returns a copy.
 *
 * {@snippet :
 * Predictor predictor = Training.of(Boosting.defaults()).warning(window).falseAlarms(0.05).fit(shots);
 * }
 *
 * @param timing the pace that defaults follow from; empty to take it from the shots that are fitted
 */
public record Training(Trainer trainer, Options options, Optional<Timing> timing, Workers workers) {

  public static Training of(Trainer trainer) {
    return new Training(trainer, Options.DEFAULTS, Optional.empty(), Workers.all());
  }

  public Training with(Trainer trainer) {
    return new Training(trainer, options, timing, workers);
  }

  public Training with(Options options) {
    return new Training(trainer, options, timing, workers);
  }

  public Training with(Workers workers) {
    return new Training(trainer, options, timing, workers);
  }

  public Training warning(WarningWindow window) {
    return with(options.with(changed -> changed.window = Optional.of(window)));
  }

  public Training step(double seconds) {
    return with(options.with(changed -> changed.step = OptionalDouble.of(seconds)));
  }

  /** The share of safe shots that may raise an alarm. */
  public Training falseAlarms(double share) {
    return with(options.with(changed -> changed.falseAlarms = share));
  }

  public Training signals(String... names) {
    return with(options.with(changed -> changed.signals = List.of(names)));
  }

  public Training seed(long seed) {
    return with(options.with(changed -> changed.seed = seed));
  }

  /** Where the network is trained. A family that has none is refused any but the CPU. */
  public Training device(Device device) {
    device.requireUseBy(List.of(trainer));
    return with(options.with(changed -> changed.device = device));
  }

  /** Settles the default window and step on these shots, so that fits on parts of them agree. */
  public Training pacedBy(Shots shots) {
    return timing.isPresent()
        ? this
        : new Training(trainer, options, Optional.of(Timing.of(shots, workers)), workers);
  }

  /** The window and the budget. It takes {@link #pacedBy} first, unless the window was given. */
  public Provenance.Goal goal() {
    return new Provenance.Goal(
        options.window().orElseGet(() -> timing.orElseThrow().window()),
        options.window().isEmpty(),
        options.falseAlarms());
  }

  /** The seconds between ticks. It takes {@link #pacedBy} first. */
  public double step() {
    return options.step().orElseGet(() -> trainer.step(timing.orElseThrow(), goal().window()));
  }

  Trainer pacedTrainer() {
    return trainer.pacedBy(timing.orElseThrow(), step());
  }

  /**
   * What the trainer would be given: the features, and the shots that are not set aside for the
   * threshold.
   */
  public TrainingSet prepare(Shots shots) {
    return prepare(shots, _ -> {});
  }

  /** The same, telling of the choices that were made. */
  public TrainingSet prepare(Shots shots, Consumer<String> notes) {
    Shots usable = shots.usable();
    Training paced = pacedBy(usable);
    return new Preparation(paced, usable, notes).set(paced.pacedTrainer());
  }

  /** The signals that were asked for or, with none, all that are fit to learn from. */
  public List<String> usableSignals(Shots shots) {
    return Survey.of(shots, options, 1, workers, _ -> {}).modelled();
  }

  /** Fits on the shots that are labelled and not intentional. */
  public Predictor fit(Shots shots) {
    Shots usable = shots.usable();
    return new Fitting(pacedBy(usable), usable).predictor();
  }
}
