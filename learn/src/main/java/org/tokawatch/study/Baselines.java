package org.tokawatch.study;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.feature.Input;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.train.Options;
import org.tokawatch.train.Rules;
import org.tokawatch.train.Training;
import org.tokawatch.train.threshold.Threshold;

/** The two rules that every model is shown beside: a bare clock, and a threshold on one signal. */
final class Baselines {
  private static final String CLOCK = "clock";

  private Baselines() {}

  /** Fits both for the training's goal, with the same signals to choose from. */
  static List<Predictor> fit(Training training, Shots shots) {
    return trainings(training).stream().map(rule -> withoutShots(rule.fit(shots))).toList();
  }

  /** For a model that came without baselines. Each that the shots allow is fitted on them. */
  static List<Predictor> fitOnTestShots(Training training, Shots shots, Consumer<String> notes) {
    List<Predictor> fitted = new ArrayList<>();
    for (Training rule : trainings(training)) {
      try {
        fitted.add(rule.fit(shots));
        notes.accept("The baselines were fitted on the test shots, which flatters them.");
      } catch (BadInputException e) {
        notes.accept("A baseline could not be fitted. " + e.getMessage());
      }
    }
    return fitted;
  }

  private static List<Training> trainings(Training training) {
    Options given = training.options();
    Training rule =
        training
            .with(Threshold.defaults())
            .with(training.workers().within("baselines"))
            .with(
                Options.DEFAULTS.with(
                    plain -> {
                      plain.window = given.window();
                      plain.step = given.step();
                      plain.falseAlarms = given.falseAlarms();
                      plain.signals = given.signals();
                      plain.vouchedFor = given.vouchedFor();
                      plain.floor = given.floor();
                      plain.seed = given.seed();
                    }));
    return List.of(rule.signals(Input.TIME), rule);
  }

  /** The model that they stand beside already lists the shots. */
  private static Predictor withoutShots(Predictor baseline) {
    return baseline.with(baseline.provenance().withShots(List.of()));
  }

  static List<Contender> contenders(List<Predictor> baselines) {
    List<Contender> contenders = new ArrayList<>();
    for (Predictor baseline : baselines) {
      boolean clock =
          contenders.isEmpty() && baseline.plan().features().getFirst().signal().equals(Input.TIME);
      contenders.add(new Contender(clock ? CLOCK : "one-signal", true, Scorer.of(baseline)));
    }
    return contenders;
  }

  /** What each rule is, in words. */
  static List<String> describe(List<Predictor> baselines) {
    List<Contender> named = contenders(baselines);
    return IntStream.range(0, baselines.size())
        .mapToObj(
            i ->
                "The %s baseline is to %s."
                    .formatted(named.get(i).name(), Rules.describe(baselines.get(i))))
        .toList();
  }
}
