package org.tokawatch.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.train.StateTraining;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

/** A way to make a classifier, under the name that reports give it. */
public record StateMethod(String name, StateTraining training) {

  private static final List<String> ALARM_KEYS =
      List.of("hold", "horizon", "hysteresis", "smoothing", "threshold");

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
    return Families.configure(
            names.stream()
                .map(Families::named)
                .distinct()
                .map(family -> common.with(family.forStates()))
                .toList(),
            rest)
        .stream()
        .map(training -> new StateMethod(training.trainer().family(), shared.with(training)))
        .toList();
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
    return training.training().workers();
  }

  /** The same, with its progress named as a part of a larger task. */
  StateMethod within(String whole) {
    return new StateMethod(name, training.with(training.training().with(workers().within(whole))));
  }

  public Classifier fit(Shots shots) {
    return training.fit(shots);
  }
}
