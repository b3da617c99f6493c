package org.tokawatch.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Settings;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.train.net.CnnBilstm;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.Mlp;
import org.tokawatch.train.net.Tcn;
import org.tokawatch.train.net.Transformer;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.svm.TieredSvm;
import org.tokawatch.train.threshold.Threshold;

/** The model families by name, and their settings as {@code --set} gives them. */
public final class Families {
  /** Each family at its defaults. The first is the default family. */
  public static final List<Trainer> ALL =
      List.of(
          Auto.defaults(),
          Boosting.defaults(),
          Forest.defaults(),
          Svm.defaults(),
          TieredSvm.defaults(),
          Apodis.defaults(),
          Mlp.defaults(),
          Lstm.defaults(),
          Transformer.defaults(),
          Tcn.defaults(),
          CnnBilstm.defaults(),
          Threshold.defaults());

  /** The families that are compared by default, as each fits in seconds. */
  public static final List<String> QUICK = List.of("boosting", "forest", "svm");

  private static final List<String> SHARED_KEYS =
      List.of("features", "hold", "horizon", "hysteresis", "scaling", "smoothing", "threshold");

  private Families() {}

  public static List<String> names() {
    return ALL.stream().map(Trainer::family).toList();
  }

  public static Trainer named(String name) {
    return ALL.stream()
        .filter(trainer -> trainer.family().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "There is no model '%s'. Choose among: %s."
                        .formatted(name, Text.some(names()))));
  }

  /**
   * A training for each named family. A setting applies to every family that has it, or to one
   * alone when it is written as {@code family.key}.
   */
  public static List<Training> configure(
      Training common, List<String> names, Map<String, String> settings) {
    return configure(
        names.stream().map(Families::named).distinct().map(common::with).toList(), settings);
  }

  /** The trainings, with the settings that apply to each. */
  public static List<Training> configure(List<Training> given, Map<String, String> settings) {
    List<Training> trainings = new ArrayList<>(given);
    List<String> names = given.stream().map(training -> training.trainer().family()).toList();
    settings.forEach(
        (written, value) -> {
          String full = written.strip().toLowerCase(Locale.ROOT);
          String key = full.substring(full.indexOf('.') + 1).replace('-', '_');
          Predicate<Training> applies =
              training ->
                  keys(training.trainer()).contains(key)
                      && (!full.contains(".")
                          || full.startsWith(training.trainer().family() + "."));
          boolean forAnother =
              ALL.stream()
                  .anyMatch(
                      other -> full.startsWith(other.family() + ".") && keys(other).contains(key));
          if (!forAnother && trainings.stream().noneMatch(applies)) {
            List<String> known =
                trainings.stream()
                    .flatMap(training -> keys(training.trainer()).stream())
                    .distinct()
                    .sorted()
                    .toList();
            throw new BadInputException(
                "There is no setting '%s' for %s. Choose among: %s%s."
                    .formatted(written, Text.some(names), String.join(", ", known), owner(key)));
          }
          if (forAnother && !SHARED_KEYS.contains(key)) {
            String family = full.substring(0, full.indexOf('.'));
            trainings.replaceAll(
                training ->
                    applies.test(training)
                        ? training
                        : adjust(training, family, key, value.strip()));
          }
          trainings.replaceAll(
              training -> applies.test(training) ? change(training, key, value.strip()) : training);
        });
    return trainings;
  }

  /** For a model that has others inside it. A bad value is refused now, not when its turn comes. */
  private static Training adjust(Training training, String family, String key, String value) {
    Trainer adjusted = training.trainer().adjusting(family + "." + key, value);
    if (!adjusted.equals(training.trainer())) {
      Settings.change(named(family), key, value);
    }
    return training.with(adjusted);
  }

  private static String owner(String key) {
    return ALL.stream()
        .filter(trainer -> keys(trainer).contains(key))
        .findFirst()
        .map(trainer -> "; or add --model " + trainer.family() + ", which has it")
        .orElse("");
  }

  private static List<String> keys(Trainer trainer) {
    return Stream.concat(SHARED_KEYS.stream(), Settings.of(trainer).keySet().stream()).toList();
  }

  private static Training change(Training training, String key, String value) {
    if (!SHARED_KEYS.contains(key)) {
      return training.with(Settings.change(training.trainer(), key, value));
    }
    try {
      return training.with(
          training
              .options()
              .with(
                  options -> {
                    switch (key) {
                      case "features" ->
                          options.features = Optional.of(Text.choice(value, FeatureSet.values()));
                      case "scaling" -> options.scaler = Text.choice(value, Scaler.values());
                      case "threshold" ->
                          options.threshold = OptionalDouble.of(Double.parseDouble(value));
                      case "hold" -> options.hold = Durations.parse(value);
                      case "horizon" -> options.horizon = OptionalDouble.of(Durations.parse(value));
                      case "smoothing" ->
                          options.smoothing = OptionalDouble.of(Durations.parse(value));
                      default -> options.hysteresis = Double.parseDouble(value);
                    }
                  }));
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "The setting %s cannot be '%s'. It takes a number.".formatted(key, value), e);
    } catch (BadInputException e) {
      throw e.at("The setting " + key);
    }
  }
}
