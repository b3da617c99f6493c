package org.tokawatch.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Scaling;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.shot.Label;
import org.tokawatch.work.Workers;

/**
 * What one {@link Training} on some shots gives a trainer: features, a target and an alarm rule.
 */
final class Preparation implements Chooser.Stage {
  private static final int FEWEST_DISRUPTIONS = 3;

  private final Options options;
  private final Workers workers;
  private final Provenance.Goal goal;
  private final double reach;
  private final double step;
  private final Consumer<String> notes;
  private final Shots fitting;
  private final Survey survey;

  Preparation(Training training, Shots shots, Consumer<String> notes) {
    this.notes = notes;
    options = training.options();
    workers = training.workers();
    goal = training.goal();
    Timing timing = training.timing().orElseThrow();
    reach = timing.reach(goal.window());
    step = training.step();
    check(shots, timing);
    fitting =
        options.threshold().isPresent() ? shots : shots.without(Reserve.choose(shots, options));
    survey = Survey.of(fitting, options, step, workers, notes);
    if (survey.sampling().arming().isEmpty()) {
      notes.accept("There is no plasma current (ip), so the predictor is always armed.");
    }
  }

  private void check(Shots shots, Timing timing) {
    if (options.step().isEmpty() && timing.interval() >= 0.2) {
      throw new BadInputException(
          "%s has a sample every %s, which is too slow for a tokamak. If the times are not seconds, state their unit in the header, as in 'time [ms]'; if they are, give --step."
              .formatted(shots.name(), Durations.format(timing.interval())));
    }
    if (step > reach || step < timing.interval() / Compatibility.SUSPECT_FACTOR) {
      throw new BadInputException(
          "A step of %s does not suit the warning window %s and a sample every %s. Change --step or --warning."
              .formatted(
                  Durations.format(step), goal.window(), Durations.format(timing.interval())));
    }
    if (step < 0.99 * timing.interval()) {
      notes.accept(
          "The step is finer than the usual sampling, %s. If the sampling speeds up before disruptions, the model will learn that, and every figure will flatter it."
              .formatted(Durations.format(timing.interval())));
    }
    int disruptions = shots.count(Label::isDisruptive);
    if (disruptions < FEWEST_DISRUPTIONS) {
      throw new BadInputException(
          "%s has %s to train on, and it takes at least %d. Add shots that disrupt, or check the labels."
              .formatted(shots.name(), Text.count(disruptions, "disruption"), FEWEST_DISRUPTIONS));
    }
  }

  double horizon() {
    double horizon =
        options
            .horizon()
            .orElse(
                Math.max(
                    goal.window().min() + step,
                    goal.window().min() + (reach - goal.window().min()) / 3));
    BadInputException.requireRange(
        "The horizon in seconds",
        horizon,
        goal.window().min(),
        Math.max(goal.window().max(), goal.window().min() + step));
    return horizon;
  }

  @Override
  public TrainingSet set(Trainer trainer) {
    Target target = options.target().orElse(Target.within(horizon(), goal.window()));
    FeaturePlan plan = plan(trainer);
    return new TrainingSet(
        plan,
        fitting,
        plan.sampling().required().isEmpty() ? target : new UntilLost(target, plan.sampling()),
        goal.window(),
        options.falseAlarms(),
        options.seed(),
        options.device(),
        workers,
        note -> notes.accept(trainer.family() + ": " + note));
  }

  /** Its threshold is out of reach. */
  @Override
  public AlarmRule rule(Trainer trainer) {
    double usual = Math.min(reach / 20, goal.window().min() / 2 + reach / 100);
    return new AlarmRule(
        options.smoothing().orElse(trainer.isJumpy() ? usual : 0) / step,
        1 + (int) Math.ceil(options.hold() / step - 1e-6),
        options.hysteresis(),
        2);
  }

  /** The settings that every family has, as they came out for this one. */
  Map<String, String> settings(Trainer trainer) {
    Map<String, String> settings = new HashMap<>(options.device().recordedFor(trainer));
    settings.put("horizon", Durations.format(horizon()));
    if (ownFeatures(trainer, survey.modelled()).isEmpty()) {
      settings.put("features", Text.words(featureSet(trainer)));
    }
    settings.put("smoothing", Durations.format(rule(trainer).smoothing() * step));
    settings.put("scaling", Text.words(options.scaler()));
    settings.put("hold", Durations.format(options.hold()));
    settings.put("hysteresis", Text.number(options.hysteresis()));
    return settings;
  }

  private FeatureSet featureSet(Trainer trainer) {
    return options.features().orElse(trainer.features());
  }

  private List<Feature> ownFeatures(Trainer trainer, List<String> signals) {
    return options.features().isPresent() ? List.of() : trainer.ownFeatures(signals);
  }

  private FeaturePlan plan(Trainer trainer) {
    int ticks = Math.clamp(Math.round(reach / step), 8, Feature.MOST_TICKS);
    List<Feature> own = ownFeatures(trainer, survey.modelled());
    List<Feature> features =
        !own.isEmpty() ? own : featureSet(trainer).of(survey.modelled(), survey.patchy(), ticks);
    FeaturePlan raw =
        new FeaturePlan(
                trainer.takesAnyValue()
                    ? survey
                        .sampling()
                        .with(survey.sampling().inputs().stream().map(Input::unlimited).toList())
                    : survey.sampling(),
                survey.ratios(),
                features,
                Scaling.none(features.size()))
            .only(IntStream.range(0, features.size()).toArray());
    return raw.scaled(options.scaler().fit(raw, fitting, options.seed(), workers));
  }
}
