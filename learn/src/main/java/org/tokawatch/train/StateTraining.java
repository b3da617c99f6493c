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
    List<String> notes = new ArrayList<>();
    StatePreparation preparation = new StatePreparation(this, given, notes::add);
    Trainer asked =
        training.trainer() instanceof Chooser chooser ? chooser.forStates() : training.trainer();
    Trainer trainer = asked;
    if (asked instanceof StateChooser chooser) {
      Chooser.Choice choice = chooser.choose(preparation);
      notes.addAll(0, choice.reasons());
      trainer = choice.trainer();
    }
    TrainingSet set = preparation.set(trainer);
    Shots shots = set.shots();
    FeaturePlan plan = set.plan();
    StateCounts counts = preparation.counts();
    Model model = trainer.fitClasses(set);

    Map<String, String> settings = new HashMap<>(asked.settings());
    settings.putAll(trainer.settings());
    settings.putAll(options.device().recordedFor(trainer));
    if (!(trainer instanceof Chooser.Chosen) || options.features().isPresent()) {
      settings.put("features", Text.words(preparation.featureSet(trainer)));
    }
    settings.putAll(
        Map.of(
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
                horizon(0)
                    .with(training.with(trainer).with(workers.within("present state")))
                    .fit(shots))
            : Optional.empty();
    return new Classifier(
        plan,
        model,
        counts.rule(classWeight, stickiness),
        horizon,
        new Classifier.Origin(
            asked.family(),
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
