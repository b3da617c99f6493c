package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.shot.Label;
import org.tokawatch.work.Workers;

/** One run of a {@link Training}: features, then the model, then the threshold. */
final class Fitting {

  private static final int FEWEST_DISRUPTIONS = 3;

  private final Trainer trainer;
  private final Options options;
  private final Workers workers;
  private final Shots shots;
  private final Provenance.Goal goal;
  private final double reach;
  private final double step;
  private final List<String> notes = new ArrayList<>();

  Fitting(Training training, Shots shots) {

    this.shots = shots;
    options = training.options();
    workers = training.workers();
    goal = training.goal();
    Timing timing = training.timing().orElseThrow();
    reach = timing.reach(goal.window());
    step = training.step();
    trainer = training.trainer().pacedBy(timing, step);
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
      notes.add(
          "The step is finer than the usual sampling, %s. If the sampling speeds up before disruptions, the model will learn that, and every figure will flatter it."
              .formatted(Durations.format(timing.interval())));
    }
    int disruptions = shots.where(Label::isDisruptive).size();
    if (disruptions < FEWEST_DISRUPTIONS) {
      throw new BadInputException(
          "%s has %s to train on, and it takes at least %d. Add shots that disrupt, or check the labels."
              .formatted(shots.name(), Text.count(disruptions, "disruption"), FEWEST_DISRUPTIONS));
    }
  }

  List<String> notes() {
    return notes;
  }

  private double horizon() {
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

  TrainingSet prepare() {
    Shots fitting =
        options.threshold().isPresent() ? shots : shots.without(Reserve.choose(shots, options));
    double horizon = horizon();
    FeaturePlan plan = plan(fitting);
    Target target = options.target().orElse(Target.within(horizon, goal.window()));
    return new TrainingSet(
        plan,
        fitting,
        plan.sampling().required().isEmpty() ? target : new UntilLost(target, plan.sampling()),
        goal.window(),
        options.falseAlarms(),
        options.seed(),
        options.device(),
        workers,
        note -> notes.add(trainer.family() + ": " + note));
  }

  Predictor predictor() {
    TrainingSet set = prepare();
    Predictor fitted = fit(set);
    float threshold;
    if (options.threshold().isPresent()) {
      threshold = (float) options.threshold().getAsDouble();
      notes.add("The threshold was given, so false alarms are not controlled.");
    } else {
      threshold =
          new Calibration(
                  set,
                  shots.without(set.shots()),
                  this::fit,
                  trainer.isRule(),
                  options.points(),
                  notes::add)
              .threshold(fitted);
    }
    fitted = fitted.with(fitted.alarm().withThreshold(threshold));
    if (fitted.model() instanceof OneFeature) {
      notes.add("The rule is to " + Rules.describe(fitted) + ".");
    }
    Sampling sampling = fitted.plan().sampling();
    List<Fingerprint> prints = Fingerprints.of(sampling, shots, workers);
    Map<String, String> settings = new HashMap<>(Settings.of(trainer));
    settings.putAll(options.device().recordedFor(trainer));
    settings.put("horizon", Durations.format(horizon()));
    if (ownFeatures(set.plan().signals()).isEmpty()) {
      settings.put("features", Text.words(featureSet()));
    }
    settings.put("smoothing", Durations.format(fitted.alarm().smoothing() * step));
    settings.put("scaling", Text.words(options.scaler()));
    settings.put("hold", Durations.format(options.hold()));
    settings.put("hysteresis", Text.number(options.hysteresis()));
    return fitted.with(provenance(settings, prints));
  }

  private FeatureSet featureSet() {
    return options.features().orElse(trainer.features());
  }

  private List<Feature> ownFeatures(List<String> signals) {
    return options.features().isPresent() ? List.of() : trainer.ownFeatures(signals);
  }

  private FeaturePlan plan(Shots fitting) {
    Survey survey = Survey.of(fitting, options, step, workers, notes::add);
    if (survey.sampling().arming().isEmpty()) {
      notes.add("There is no plasma current (ip), so the predictor is always armed.");
    }
    int ticks = Math.clamp(Math.round(reach / step), 8, Feature.MOST_TICKS);
    List<Feature> own = ownFeatures(survey.modelled());
    List<Feature> features =
        !own.isEmpty() ? own : featureSet().of(survey.modelled(), survey.patchy(), ticks);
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

  /** A predictor that never alarms, as it has no threshold yet. */
  private Predictor fit(TrainingSet set) {
    double smoothing =
        options
            .smoothing()
            .orElse(
                trainer.isJumpy()
                    ? Math.min(reach / 20, goal.window().min() / 2 + reach / 100)
                    : 0);
    AlarmRule rule =
        new AlarmRule(
            smoothing / step,
            1 + (int) Math.ceil(options.hold() / step - 1e-6),
            options.hysteresis(),
            2);
    Predictor fitted =
        new Predictor(set.plan(), trainer.fit(set), rule, provenance(Map.of(), List.of()));
    return fitted.model() instanceof OneFeature one ? Rules.narrowed(fitted, one) : fitted;
  }

  private Provenance provenance(Map<String, String> settings, List<Fingerprint> prints) {
    String name = Text.withoutFolders(shots.name());
    Provenance.Data data =
        new Provenance.Data(
            name,
            shots.simulated(),
            shots.labelSources(),
            shots.background().availability(),
            prints);
    return new Provenance(
        trainer.family(), settings, options.seed(), goal, data, notes, List.of(), Optional.empty());
  }
}
