package org.tokawatch.study;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Target;
import org.tokawatch.train.Timing;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.work.Workers;

/**
 * What the user tells a study. Whatever is given here takes the place of the paper's choice.
 *
 * @param common the seed, the threads and any options; its trainer is not used
 * @param settings as {@code --set} gives them
 * @param randomSplit whether test shots are drawn at random, and are not the latest
 */
public record StudySetup(Training common, Map<String, String> settings, boolean randomSplit) {
  public static StudySetup defaults() {
    return new StudySetup(Training.of(Boosting.defaults()), Map.of(), false);
  }

  public Workers workers() {
    return common.workers();
  }

  public long seed() {
    return common.options().seed();
  }

  /** Holds out a share of each class, so that the test shots have the mix of the whole. */
  public Split split(Shots shots, double share) {
    List<Split> classes =
        Stream.of(shots.where(Label::isDisruptive), shots.where(label -> !label.isDisruptive()))
            .map(part -> randomSplit ? part.split(share, seed()) : part.split(share))
            .toList();
    Set<ShotId> test =
        classes.stream().flatMap(part -> part.test().ids().stream()).collect(Collectors.toSet());
    return new Split(
        shots.keep(id -> !test.contains(id)),
        shots.keep(test::contains),
        classes.getFirst().description().replace("of the shots", "of each class of shot"));
  }

  /** The usable shots, if so many of them disrupt. */
  public static Shots withDisruptions(Shots given, int fewest) {
    Shots shots = given.usable();
    int disruptions = shots.count(Label::isDisruptive);
    if (disruptions < fewest) {
      throw new BadInputException(
          "%s has %s, and this study takes %d. Add shots that disrupt, or check the labels."
              .formatted(shots.name(), Text.count(disruptions, "disruption"), fewest));
    }
    return shots;
  }

  /**
   * With a preset's warning window where the user gave none, or our own where the shots are too
   * short or too slowly sampled for it.
   */
  public Training judgedAsIn(String preset, Shots shots) {
    Training paced = common.pacedBy(shots);
    Timing timing = paced.timing().orElseThrow();
    WarningWindow published = WarningWindow.parse(preset);
    boolean suits =
        timing.duration() >= 2 * published.max() && timing.interval() <= 2 * published.min();
    return suits && paced.options().window().isEmpty() ? paced.warning(published) : paced;
  }

  /** Our own way of training, with a paper's step, window and signals where the user gave none. */
  public Training ours(double step, WarningWindow window, List<String> signals) {
    return common.with(
        common
            .options()
            .with(
                options -> {
                  options.step = OptionalDouble.of(options.step.orElse(step));
                  options.window = Optional.of(options.window.orElse(window));
                  options.vouchedFor = Optional.of(options.signals);
                  options.signals = options.signals.isEmpty() ? signals : options.signals;
                }));
  }

  /** The way that the papers train: plain values, no smoothing, and an alarm at 0.5. */
  public List<Training> published(
      Training ours, List<Trainer> trainers, Scaler scaler, Target target) {
    if (settings.keySet().stream()
        .anyMatch(key -> key.strip().toLowerCase(Locale.ROOT).endsWith("horizon"))) {
      throw new BadInputException(
          "A study teaches the paper's own spans of time, so it has no setting 'horizon'. Leave it out.");
    }
    Training plain =
        ours.with(
            ours.options()
                .with(
                    options -> {
                      options.features = Optional.of(FeatureSet.VALUES);
                      options.scaler = scaler;
                      options.target = Optional.of(target);
                      options.smoothing = OptionalDouble.of(0);
                      options.threshold = OptionalDouble.of(0.5);
                    }));
    return Families.configure(trainers.stream().map(plain::with).toList(), settings);
  }

  /** Fits one of a study's predictors, naming it in the progress. */
  public Predictor fit(String part, Training training, Shots shots) {
    return training.with(workers().within(part + ", " + training.trainer().family())).fit(shots);
  }
}
