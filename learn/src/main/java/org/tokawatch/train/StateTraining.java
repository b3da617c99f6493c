package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.work.Workers;

/**
 * Makes a classifier of states from shots. It is immutable.
 *
 * @param training the model, step, signals, features, scaling, seed and threads
 * @param horizon seconds ahead to forecast; 0 for the present state
 * @param offline whether it may look ahead, and so needs the whole shot
 * @param classWeight a class counts for more by its rarity to this power
 * @param stickiness how far the transition probabilities are trusted; 0 for no smoothing
 */
public record StateTraining(
    Training training, double horizon, boolean offline, double classWeight, double stickiness) {

  public StateTraining {
    BadInputException.requireRange("The horizon in seconds", horizon, 0, 1e6);
    BadInputException.requireRange("class_weight", classWeight, 0, 1);
    BadInputException.requireRange("stickiness", stickiness, 0, 1);
    if (offline && horizon > 0) {
      throw new BadInputException(
          "An offline classifier sees the future, so it cannot forecast. Leave out offline=true or --horizon.");
    }
  }

  public static StateTraining of(Training training) {
    return new StateTraining(training, 0, false, 0.1, 0.5);
  }

  public StateTraining with(Training other) {
    return new StateTraining(other, horizon, offline, classWeight, stickiness);
  }

  public StateTraining horizon(double seconds) {
    return new StateTraining(training, seconds, offline, classWeight, stickiness);
  }

  public StateTraining offline(boolean seesAll) {
    return new StateTraining(training, horizon, seesAll, classWeight, stickiness);
  }

  /** Fits on the rows that have a state. */
  public Classifier fit(Shots given) {
    Workers workers = training.workers();
    Options options = training.options();
    StateCensus census = StateCensus.of(given, workers);
    Shots shots = census.shots();
    double step = options.step().orElseGet(() -> Timing.of(shots, workers).interval());
    StateCounts counts =
        StateCounts.of(shots, new StateLesson(census.classes(), horizon), step, workers);

    List<String> notes = new ArrayList<>(counts.doubts());

    FeatureSet features = options.features().orElse(training.trainer().features());
    FeaturePlan raw =
        StateFeatures.plan(Survey.of(shots, options, step, workers, notes::add), features);
    FeaturePlan scaled = raw.scaled(options.scaler().fit(raw, shots, options.seed(), workers));
    FeaturePlan plan = offline ? scaled.mirrored() : scaled;
    String family = training.trainer().family();
    Model model =
        training
            .trainer()
            .fitClasses(
                TrainingSet.ofStates(
                    plan,
                    shots,
                    counts.lesson(),
                    options.seed(),
                    options.device(),
                    workers,
                    note -> notes.add(family + ": " + note)));

    Map<String, String> settings = new HashMap<>(Settings.of(training.trainer()));
    settings.putAll(options.device().recordedFor(training.trainer()));
    settings.putAll(
        Map.of(
            "features",
            Text.words(features),
            "scaling",
            Text.words(options.scaler()),
            "offline",
            Boolean.toString(offline),
            "class_weight",
            Text.number(classWeight),
            "stickiness",
            Text.number(stickiness)));
    Provenance.Data data =
        new Provenance.Data(
            Text.withoutFolders(shots.name()),
            shots.simulated(),
            shots.stateSources(),
            shots.background().availability(),
            workers.map(
                "fingerprinting",
                shots.ids(),
                id -> Fingerprints.of(plan.sampling(), shots.load(id))));
    Optional<Classifier> present =
        horizon > 0
            ? Optional.of(
                horizon(0).with(training.with(workers.within("present state"))).fit(shots))
            : Optional.empty();
    return new Classifier(
        plan,
        model,
        counts.rule(classWeight, stickiness),
        horizon,
        new Classifier.Origin(
            family,
            settings,
            options.seed(),
            data,
            notes.stream().distinct().toList(),
            counts.commonestByPosition(),
            counts.stretch(),
            present,
            Optional.empty()));
  }
}
