package org.tokawatch.train;

import java.util.List;
import java.util.function.Consumer;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Scaling;
import org.tokawatch.state.StateRule;
import org.tokawatch.work.Workers;

/** What one {@link StateTraining} on some shots gives a trainer: features, classes and a rule. */
final class StatePreparation implements StateChooser.Stage {
  private final StateTraining training;
  private final Options options;
  private final Workers workers;
  private final Consumer<String> notes;
  private final Shots shots;
  private final double step;
  private final StateCounts counts;
  private final Survey survey;

  StatePreparation(StateTraining training, Shots given, Consumer<String> notes) {
    this.training = training;
    this.notes = notes;
    options = training.training().options();
    workers = training.training().workers();
    StateCensus census = StateCensus.of(given, workers);
    shots = census.shots();
    step = options.step().orElseGet(() -> Timing.of(census.shots(), workers).interval());
    counts =
        StateCounts.of(shots, new StateLesson(census.classes(), training.horizon()), step, workers);
    counts.doubts().forEach(notes);
    survey = Survey.of(shots, options, step, workers, notes);
  }

  StateCounts counts() {
    return counts;
  }

  @Override
  public StateLesson lesson() {
    return counts.lesson();
  }

  @Override
  public StateRule rule(Shots some, StateLesson lesson) {
    return StateCounts.of(some, lesson, step, workers)
        .rule(training.classWeight(), training.stickiness());
  }

  FeatureSet featureSet(Trainer trainer) {
    return options.features().orElse(trainer.features());
  }

  @Override
  public TrainingSet set(Trainer trainer) {
    FeaturePlan raw = StateFeatures.plan(survey, featureSet(trainer));
    if (trainer instanceof Chooser.Chosen) {
      List<Feature> own = trainer.ownFeatures(survey.modelled());
      raw = new FeaturePlan(raw.sampling(), raw.derived(), own, Scaling.none(own.size()));
    }
    FeaturePlan scaled = raw.scaled(options.scaler().fit(raw, shots, options.seed(), workers));
    return TrainingSet.ofStates(
        training.offline() ? scaled.mirrored() : scaled,
        shots,
        lesson(),
        options.seed(),
        options.device(),
        workers,
        note -> notes.accept(trainer.family() + ": " + note));
  }
}
