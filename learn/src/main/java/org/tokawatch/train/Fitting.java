package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.alarm.Response;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** One run of a {@link Training}: features, then the model, then the threshold. */
final class Fitting {

  private static final int FOLDS = 4;

  /** No more folds are fitted once they have tested this many disruptions. */
  private static final int ENOUGH_DISRUPTIONS = 80;

  private final Training training;
  private final Options options;
  private final Workers workers;
  private final Shots shots;
  private final Provenance.Goal goal;
  private final double reach;
  private final double step;
  private final List<String> notes = new ArrayList<>();

  Fitting(Training training, Shots shots) {
    this.training = training;
    this.shots = shots;
    options = training.options();
    workers = training.workers();
    goal = training.goal();
    Timing timing = training.timing().orElseThrow();
    reach = timing.reach(goal.window());
    step = options.step().orElse(timing.step(goal.window()));
    if (options.step().isEmpty() && timing.interval() >= 0.2) {
      throw new BadInputException(
          "%s has a sample every %s, which is too slow for a tokamak. If the times are not seconds, state their unit in the header, as in 'time [ms]'; if they are, give --step."
              .formatted(shots.name(), Durations.format(timing.interval())));
    }
    if (step > reach || step < timing.interval() / 1000) {
      throw new BadInputException(
          "A step of %s does not suit the warning window %s and a sample every %s. Change --step or --warning."
              .formatted(
                  Durations.format(step), goal.window(), Durations.format(timing.interval())));
    }
    int disruptions = shots.where(Label::isDisruptive).size();
    if (disruptions < Training.FEWEST_DISRUPTIONS) {
      throw new BadInputException(
          "%s has %s to train on, and it takes at least %d. Add shots that disrupt, or check the labels."
              .formatted(
                  shots.name(),
                  Text.count(disruptions, "disruption"),
                  Training.FEWEST_DISRUPTIONS));
    }
  }

  Predictor predictor() {
    Shots reserved = Reserve.choose(shots, options.falseAlarms(), options.seed());
    Shots fitting = shots.without(reserved);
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
    TrainingSet set =
        new TrainingSet(
            plan(fitting),
            fitting,
            new Target(goal.window(), horizon),
            options.falseAlarms(),
            options.seed(),
            workers,
            note -> notes.add(training.trainer().family() + ": " + note));
    Predictor fitted = fit(set);
    fitted =
        fitted.with(
            fitted.alarm().withThreshold(Math.clamp(threshold(set, fitted, reserved), 0, 2)));
    if (fitted.model() instanceof OneFeature) {
      notes.add("The rule is to " + Rules.describe(fitted) + ".");
    }
    Sampling sampling = fitted.plan().sampling();
    List<Fingerprint> prints =
        workers.map("fingerprinting", shots.ids(), id -> Fingerprints.of(sampling, shots.load(id)));
    Map<String, String> settings = new HashMap<>(Settings.of(training.trainer()));
    settings.put("horizon", Durations.format(horizon));
    settings.put("features", Text.words(featureSet()));
    settings.put("smoothing", Durations.format(fitted.alarm().smoothing() * step));
    settings.put("hold", Durations.format(options.hold()));
    settings.put("hysteresis", Text.number(options.hysteresis()));
    return fitted.with(provenance(settings, prints));
  }

  private FeatureSet featureSet() {
    return options.features().orElse(training.trainer().features());
  }

  private FeaturePlan plan(Shots fitting) {
    Survey survey = Survey.of(fitting, options.signals(), step, workers, notes::add);
    int ticks = Math.clamp(Math.round(reach / step), 8, Feature.MOST_TICKS);
    List<Feature> features = featureSet().of(survey.modelled(), survey.patchy(), ticks);
    FeaturePlan raw =
        new FeaturePlan(
            survey.sampling(), survey.ratios(), features, Scaling.none(features.size()));
    return raw.scaled(RobustScaling.fit(raw, fitting, options.seed(), workers));
  }

  /** A predictor that never alarms, as it has no threshold yet. */
  private Predictor fit(TrainingSet set) {
    double smoothing =
        options
            .smoothing()
            .orElse(
                training.trainer().isRule()
                    ? 0
                    : Math.min(reach / 20, goal.window().min() / 2 + reach / 100));
    AlarmRule rule =
        new AlarmRule(
            smoothing / step,
            1 + (int) Math.ceil(options.hold() / step - 1e-6),
            options.hysteresis(),
            2);
    Predictor fitted =
        new Predictor(
            set.plan(), training.trainer().fit(set), rule, provenance(Map.of(), List.of()));
    return fitted.model() instanceof OneFeature one ? Rules.narrowed(fitted, one) : fitted;
  }

  private Provenance provenance(Map<String, String> settings, List<Fingerprint> prints) {
    String name = Text.withoutFolders(shots.name());
    Provenance.Data data =
        new Provenance.Data(name, shots.simulated(), shots.labelSources(), prints);
    return new Provenance(
        training.trainer().family(),
        settings,
        options.seed(),
        goal,
        data,
        notes,
        List.of(),
        Optional.empty());
  }

  /**
   * The reserved safe shots give the lowest threshold that keeps the budget. A higher one keeps it
   * too, and is taken where it turns premature alarms into timely ones on out-of-fold disruptions.
   */
  private float threshold(TrainingSet set, Predictor fitted, Shots reserved) {
    double budget = options.falseAlarms();
    Sweep trial =
        training.trainer().isRule()
            ? Scorer.of(fitted).sweep(set.shots(), goal.window(), workers)
            : outOfFold(set, reserved.size() > 0);
    Sweep safe =
        reserved.size() > 0 ? Scorer.of(fitted).sweep(reserved, goal.window(), workers) : trial;
    float lowest = safe.lowestWithin(budget);
    float chosen = trial.mostOnTimeFrom(lowest);
    String kept = Text.count(safe.safeShots(), "safe shot");
    if (safe.safeShots() == 0) {
      notes.add(
          "There are no safe shots to train on, so the threshold maximises the on-time rate, and false alarms are not controlled.");
    } else if (reserved.size() > 0 && safe.safeShots() >= Sweep.safeShotsFor(budget, 1)) {
      notes.add(
          "The threshold comes from %s that the model was not fitted on%s. It keeps false alarms within %s on average, while new shots resemble those."
              .formatted(
                  kept,
                  chosen > lowest ? ", raised to cut premature alarms" : "",
                  Text.percent(budget)));
    } else {
      notes.add(
          "The threshold comes from %s scores of %s, so the %s false-alarm budget has no guarantee. That takes %s to train on."
              .formatted(
                  training.trainer().isRule() ? "the" : "out-of-fold",
                  kept,
                  Text.percent(budget),
                  Text.count(Reserve.fewestSafeShots(budget), "safe shot")));
    }
    return chosen;
  }

  /** Folds are blocks of each class, the latest first, so that every fit has both classes. */
  private Sweep outOfFold(TrainingSet set, boolean mayStopEarly) {
    Shots disruptive = set.shots().where(Label::isDisruptive);
    Shots safe = set.shots().where(Label::isSafe);
    int folds = Math.min(FOLDS, disruptive.size());
    List<Response> disruptions = new ArrayList<>();
    List<Response> safeShots = new ArrayList<>();
    for (int fold = folds - 1;
        fold >= 0
            && !((mayStopEarly || safe.size() == 0) && disruptions.size() >= ENOUGH_DISRUPTIONS);
        fold--) {
      Shots heldDisruptive = block(disruptive, fold, folds);
      Shots heldSafe = block(safe, fold, folds);
      Workers inFold = workers.within("fold " + (folds - fold));
      Scorer scorer =
          Scorer.of(
              fit(set.on(set.shots().without(heldDisruptive).without(heldSafe), inFold, _ -> {})));
      disruptions.addAll(scorer.responses(heldDisruptive, goal.window(), inFold));
      if (!mayStopEarly) {
        safeShots.addAll(scorer.responses(heldSafe, goal.window(), inFold));
      }
    }
    return new Sweep(disruptions, safeShots);
  }

  private static Shots block(Shots shots, int block, int blocks) {
    Set<ShotId> ids =
        Set.copyOf(
            shots
                .ids()
                .subList(block * shots.size() / blocks, (block + 1) * shots.size() / blocks));
    return shots.keep(ids::contains);
  }
}
