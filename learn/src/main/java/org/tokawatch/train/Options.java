package org.tokawatch.train;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.evaluation.Points;
import org.tokawatch.shot.ShotId;

/**
 * Choices that hold for every model family. Those left empty are derived from the data.
 *
 * @param step seconds between ticks
 * @param signals empty for all that are fit to be features
 * @param vouchedFor the signals that are used even if they leak, where a study has chosen the rest;
 *     empty for those in {@code signals}
 * @param horizon ticks this near a disruption are taught as positive
 * @param smoothing the time constant of the alarm rule's smoothing
 * @param hold how long the risk must have been above the threshold, after the first tick there
 * @param hysteresis the share by which the risk may dip below the threshold during the hold time
 * @param target what is taught, in place of the horizon
 * @param threshold in place of one that keeps the false-alarm budget
 * @param points what the threshold maximises within that budget
 * @param floor the current in amperes that arms the predictor
 * @param tunedOn shots that the settings were chosen on, which the threshold avoids if it can
 * @param device where networks are trained; other families have no use for it
 */
public record Options(
    Optional<WarningWindow> window,
    OptionalDouble step,
    double falseAlarms,
    List<String> signals,
    Optional<List<String>> vouchedFor,
    Optional<FeatureSet> features,
    OptionalDouble horizon,
    OptionalDouble smoothing,
    double hold,
    double hysteresis,
    Scaler scaler,
    Optional<Target> target,
    OptionalDouble threshold,
    Points points,
    OptionalDouble floor,
    Set<ShotId> tunedOn,
    Device device,
    long seed) {

  public static final Options DEFAULTS = new Builder().build();

  public Options {
    BadInputException.requireRange(
        "The false-alarm budget in percent", 100 * falseAlarms, 0.01, 99);
    BadInputException.requireRange("The step in seconds", step.orElse(1), 1e-7, 1e3);
    BadInputException.requireRange("The hysteresis", hysteresis, 0, 0.99);
    BadInputException.requireRange("The threshold", threshold.orElse(0), 0, 1);
    signals = List.copyOf(signals);
  }

  /** A copy with the changes that are made to its builder. */
  public Options with(Consumer<Builder> changes) {
    Builder builder = new Builder();
    builder.window = window;
    builder.step = step;
    builder.falseAlarms = falseAlarms;
    builder.signals = signals;
    builder.vouchedFor = vouchedFor;
    builder.features = features;
    builder.horizon = horizon;
    builder.smoothing = smoothing;
    builder.hold = hold;
    builder.hysteresis = hysteresis;
    builder.scaler = scaler;
    builder.target = target;
    builder.threshold = threshold;
    builder.points = points;
    builder.floor = floor;
    builder.tunedOn = tunedOn;
    builder.device = device;
    builder.seed = seed;
    changes.accept(builder);
    return builder.build();
  }

  /** The options while they are being changed. */
  public static final class Builder {
    public Optional<WarningWindow> window = Optional.empty();
    public OptionalDouble step = OptionalDouble.empty();
    public double falseAlarms = 0.05;
    public List<String> signals = List.of();
    public Optional<List<String>> vouchedFor = Optional.empty();
    public Optional<FeatureSet> features = Optional.empty();
    public OptionalDouble horizon = OptionalDouble.empty();
    public OptionalDouble smoothing = OptionalDouble.empty();
    public double hold;
    public double hysteresis = 0.2;
    public Scaler scaler = Scaler.ROBUST;
    public Optional<Target> target = Optional.empty();
    public OptionalDouble threshold = OptionalDouble.empty();
    public Points points = Points.ON_TIME;
    public OptionalDouble floor = OptionalDouble.empty();
    public Set<ShotId> tunedOn = Set.of();
    public Device device = Device.CPU;
    public long seed;

    private Builder() {}

    private Options build() {
      return new Options(
          window,
          step,
          falseAlarms,
          signals,
          vouchedFor,
          features,
          horizon,
          smoothing,
          hold,
          hysteresis,
          scaler,
          target,
          threshold,
          points,
          floor,
          tunedOn,
          device,
          seed);
    }
  }
}
