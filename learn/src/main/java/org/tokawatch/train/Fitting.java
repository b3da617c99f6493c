package org.tokawatch.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;

/** One run of a {@link Training}: any choice of trainer, then the model, then the threshold. */
final class Fitting {
  private final Training training;
  private final Options options;
  private final Shots shots;
  private final List<String> notes = new ArrayList<>();
  private final Preparation preparation;

  Fitting(Training training, Shots shots) {
    this.training = training;
    this.shots = shots;
    options = training.options();
    preparation = new Preparation(training, shots, notes::add);
  }

  Predictor predictor() {
    Trainer asked = training.pacedTrainer();
    Trainer trainer = asked instanceof Chooser chooser ? chosenBy(chooser) : asked;
    TrainingSet set = preparation.set(trainer);
    Predictor fitted = fit(trainer, set);
    fitted = fitted.with(fitted.alarm().withThreshold(threshold(trainer, set, fitted)));
    ThresholdNotes.rule(fitted).ifPresent(notes::add);
    Map<String, String> settings = new HashMap<>(asked.settings());
    settings.putAll(trainer.settings());
    settings.putAll(preparation.settings(trainer));
    return fitted.with(
        provenance(settings, Fingerprints.of(fitted.plan().sampling(), shots, training.workers())));
  }

  private Trainer chosenBy(Chooser chooser) {
    Chooser.Choice choice = chooser.choose(preparation);
    notes.addAll(0, choice.reasons());
    return choice.trainer();
  }

  /** A predictor that never alarms, as it has no threshold yet. */
  private Predictor fit(Trainer trainer, TrainingSet set) {
    Predictor fitted =
        new Predictor(
            set.plan(),
            trainer.fit(set),
            preparation.rule(trainer),
            provenance(Map.of(), List.of()));
    return fitted.model() instanceof OneFeature one ? Rules.narrowed(fitted, one) : fitted;
  }

  private float threshold(Trainer trainer, TrainingSet set, Predictor fitted) {
    if (options.threshold().isPresent()) {
      notes.add(ThresholdNotes.GIVEN);
      return (float) options.threshold().getAsDouble();
    }
    return new Calibration(
            set,
            shots.without(set.shots()),
            part -> fit(trainer, part),
            trainer.isRule(),
            options.points(),
            notes::add)
        .threshold(fitted);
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
        training.trainer().family(),
        settings,
        options.seed(),
        training.goal(),
        data,
        notes,
        List.of(),
        Optional.empty());
  }
}
