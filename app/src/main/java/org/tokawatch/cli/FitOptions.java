package org.tokawatch.cli;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.search.Search;
import org.tokawatch.study.Families;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Device;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.net.Learners;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that fits a predictor. */
final class FitOptions {
  @Mixin GoalOptions goal;

  @Option(
      names = "--step",
      paramLabel = "TIME",
      order = 12,
      converter = Converters.Seconds.class,
      description =
          "The time between scores, as in 5ms. Default: from the sampling and the window.")
  @Nullable Double step;

  @Option(
      names = "--signals",
      paramLabel = "NAME",
      split = ",",
      order = 13,
      description =
          "Default: all that are fit to learn from. The word portable stands for six that do not depend on the size of the machine.")
  List<String> signals = List.of();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      order = 14,
      description =
          "A setting of the model or the alarm, as in trees=500, forest.depth=12 or hold=10ms. See docs/models.md.")
  Map<String, String> settings = Map.of();

  @Option(
      names = "--split",
      paramLabel = "latest|random|campaign",
      order = 15,
      converter = Converters.SplitKind.class,
      description =
          "Which shots are held out. Default: the latest, or blocks of consecutive ones. Random ones flatter a model.")
  Converters.Splitting splitting = Converters.Splitting.LATEST;

  @Option(
      names = "--device",
      paramLabel = "cpu|cuda|torch-cpu",
      order = 16,
      converter = Converters.DeviceName.class,
      description = "Where networks are trained. Default: cpu. See docs/gpu.md.")
  Device device = Device.CPU;

  /** Refuses a device that these families have no use for, or that is not here. */
  void checkDevice(Stream<Trainer> trainers) {
    device.requireUseBy(trainers.toList());
    Learners.on(device);
  }

  /** What a study is told. */
  StudySetup setup(long seed, Workers workers) {
    if (splitting == Converters.Splitting.CAMPAIGN) {
      throw new BadInputException(
          "A study splits the shots as its paper does. For a split by campaign, use compare.");
    }
    return new StudySetup(
        common(seed, workers), settings, splitting == Converters.Splitting.RANDOM);
  }

  Training common(long seed, Workers workers) {
    Training common =
        goal.apply(Training.of(Families.ALL.getFirst()))
            .seed(seed)
            .with(workers)
            .signals(signals.stream().filter(name -> !name.isBlank()).toArray(String[]::new));
    common = common.with(common.options().with(options -> options.device = device));
    return step == null ? common : common.step(step);
  }

  Split holdOut(Shots shots, long seed) {
    return switch (splitting) {
      case LATEST -> shots.split(0.25);
      case RANDOM -> shots.split(0.25, seed);
      case CAMPAIGN -> Split.lastCampaigns(shots, 0.25);
    };
  }

  List<Split> folds(Shots shots, int count, long seed) {
    return count == 1
        ? List.of(holdOut(shots, seed))
        : switch (splitting) {
          case LATEST -> shots.folds(count);
          case RANDOM -> shots.folds(count, seed);
          case CAMPAIGN -> Split.byCampaign(shots);
        };
  }

  /** A copy with a trial's settings, among which may be its signals. */
  FitOptions with(Map<String, String> trial) {
    FitOptions copy = new FitOptions();
    copy.goal = goal;
    copy.step = step;
    copy.device = device;
    copy.splitting = splitting;
    copy.settings = new LinkedHashMap<>(settings);
    copy.settings.putAll(trial);
    copy.signals =
        trial.containsKey(Search.SIGNALS)
            ? List.of(Objects.requireNonNull(copy.settings.remove(Search.SIGNALS)).split(",", -1))
            : signals;
    return copy;
  }

  /** Every option, as text. */
  String describe() {
    return Arrays.asList(goal.window, goal.falseAlarms, step, signals, settings, splitting)
            .toString()
        + (device == Device.CPU ? "" : " on " + device);
  }
}
