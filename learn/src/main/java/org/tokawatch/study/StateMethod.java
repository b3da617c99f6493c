package org.tokawatch.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.train.StateCensus;
import org.tokawatch.train.StateTraining;
import org.tokawatch.train.Training;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.work.Workers;

/**
 * A way to make a classifier: one training or, given several, whichever has the best kappa in
 * cross-validation over the training shots.
 */
public record StateMethod(String name, List<StateTraining> candidates) {

  private static final List<String> AUTO_FAMILIES = List.of("boosting", "tcn", "lstm");
  private static final List<String> ALARM_KEYS =
      List.of("hold", "horizon", "hysteresis", "smoothing", "threshold");
  private static final int FOLDS = 3;

  /** A method for each name, with the settings that {@code --set} gives. */
  public static List<StateMethod> configure(
      Training common, List<String> names, Map<String, String> settings, double horizon) {
    Map<String, String> rest = new LinkedHashMap<>();
    settings.forEach(
        (key, value) ->
            rest.put(
                key.strip().toLowerCase(Locale.ROOT).replace("class-weight", "class_weight"),
                value.strip()));
    ALARM_KEYS.stream()
        .filter(rest::containsKey)
        .findFirst()
        .ifPresent(
            key -> {
              throw new BadInputException(
                  "The setting "
                      + key
                      + " is for disruption alarms. States have --horizon, and the settings offline, class_weight and stickiness.");
            });
    StateTraining usual = StateTraining.of(common);
    StateTraining shared =
        new StateTraining(
            common,
            horizon,
            flag(rest.remove("offline")),
            number("class_weight", rest.remove("class_weight"), usual.classWeight()),
            number("stickiness", rest.remove("stickiness"), usual.stickiness()));
    List<String> asked =
        names.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).distinct().toList();
    List<Training> trainings =
        Families.configure(
            asked.stream()
                .flatMap(name -> families(name).stream())
                .distinct()
                .map(family -> common.with(Families.named(family).forStates()))
                .toList(),
            rest);
    return asked.stream()
        .map(
            name ->
                new StateMethod(
                    name,
                    trainings.stream()
                        .filter(training -> families(name).contains(training.trainer().family()))
                        .map(shared::with)
                        .toList()))
        .toList();
  }

  private static List<String> families(String name) {
    return name.equals(Auto.NAME) ? AUTO_FAMILIES : List.of(name);
  }

  private static boolean flag(@Nullable String value) {
    if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new BadInputException(
          "The setting offline cannot be '" + value + "'. It takes true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  private static double number(String key, @Nullable String value, double usual) {
    try {
      return value == null ? usual : Double.parseDouble(value);
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "The setting %s cannot be '%s'. It takes a number.".formatted(key, value), e);
    }
  }

  Workers workers() {
    return candidates.getFirst().training().workers();
  }

  /** The same, with its progress named as a part of a larger task. */
  StateMethod within(String whole) {
    return new StateMethod(
        name,
        candidates.stream()
            .map(each -> each.with(each.training().with(workers().within(whole))))
            .toList());
  }

  public Classifier fit(Shots shots) {
    Shots labelled = candidates.size() == 1 ? shots : StateCensus.of(shots, workers()).shots();
    if (candidates.size() == 1 || StateEvaluations.testable(labelled).size() < FOLDS) {
      return candidates.getFirst().fit(shots);
    }
    List<StateMethod> singles =
        candidates.stream()
            .map(
                each ->
                    new StateMethod(each.training().trainer().family(), List.of(each))
                        .within("choosing"))
            .toList();
    List<StateEvaluation.Entry> tried =
        StateEvaluations.compare(
                singles, labelled, StateEvaluations.splits(labelled, part -> part.folds(FOLDS)))
            .entries()
            .subList(0, singles.size());
    StateEvaluation.Entry best =
        tried.stream()
            .max(Comparator.comparingDouble(entry -> entry.card().matrix().kappa()))
            .orElseThrow();
    String kappas =
        Text.some(
            tried.stream()
                .map(entry -> entry.name() + " " + Text.fixed(entry.card().matrix().kappa(), 3))
                .toList());
    return candidates
        .get(tried.indexOf(best))
        .fit(shots)
        .with(
            List.of(
                "auto chose %s, by kappa over %d blocks of the training shots: %s."
                    .formatted(best.name(), FOLDS, kappas)),
            Optional.empty());
  }
}
