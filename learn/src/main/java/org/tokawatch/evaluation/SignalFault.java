package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/**
 * One way for one input to fail. It changes the samples, so that the monitor meets it as it would
 * in the loop. A shot keeps its rows and its labels.
 *
 * @param size seconds for a late signal, and the input's own unit for noise or an offset; else 0
 */
public record SignalFault(Input input, Kind kind, double size) {
  /** A signal is lost or freezes between these shares of the time for which a shot is armed. */
  public static final double EARLIEST_ONSET = 0.1;

  public static final double LATEST_ONSET = 0.5;

  /** The first two begin within the shot, and the others last all through it. */
  public enum Kind {
    LOST,
    FROZEN,
    NOISY,
    OFFSET,
    LATE;

    @Override
    public String toString() {
      return Text.words(this);
    }
  }

  /**
   * How bad the faults are.
   *
   * @param noise the standard deviation, as a share of the signal's typical magnitude
   * @param offset a share of that too
   * @param delay seconds
   */
  public record Sizes(double noise, double offset, double delay) {
    public Sizes {
      BadInputException.requireRange("The noise", noise, 0, 100);
      BadInputException.requireRange("The offset", offset, -100, 100);
      BadInputException.requireRange("The delay in seconds", delay, 0, 1e3);
    }

    public static Sizes usualFor(Stored predictor) {
      return new Sizes(0.1, 0.2, 5 * predictor.plan().sampling().step());
    }
  }

  /** Each kind for each measured input, with typical magnitudes taken from the shots. */
  public static List<SignalFault> all(Stored predictor, Shots shots, Sizes sizes) {
    Shots some = shots.spread(50);
    List<Map<String, Double>> scales =
        some.ids().stream().map(id -> scales(some.load(id))).toList();
    List<SignalFault> faults = new ArrayList<>();
    for (Input input : predictor.inputs().stream().filter(Compatibility::isMeasured).toList()) {
      Quantiles seen = Quantiles.of(scales, shot -> shot.getOrDefault(input.name(), Double.NaN));
      // A signal that is off in most shots is measured by the shots in which it is on.
      double scale = seen.count() == 0 ? 0 : seen.median() > 0 ? seen.median() : seen.at(1);
      for (Kind kind : Kind.values()) {
        double size =
            switch (kind) {
              case LOST, FROZEN -> 0;
              case NOISY -> sizes.noise * scale;
              case OFFSET -> sizes.offset * scale;
              case LATE -> sizes.delay;
            };
        faults.add(new SignalFault(input, kind, size));
      }
    }
    return faults;
  }

  private static Map<String, Double> scales(Shot shot) {
    return shot.signals().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, signal -> signal.getValue().scale()));
  }

  /** The shot with this fault. A seed gives each shot one onset, whichever input fails. */
  public Shot apply(Shot shot, Sampling sampling, long seed) {
    long shotSeed = Seeds.mix(seed, shot.id().number());
    return shot.signal(input.name())
        .map(signal -> shot.with(input.name(), harm(signal, shot, sampling, shotSeed)))
        .orElse(shot);
  }

  private Signal harm(Signal signal, Shot shot, Sampling sampling, long seed) {
    return switch (kind) {
      case LOST -> from(onset(shot, sampling, seed), signal, Float.NaN);
      case FROZEN -> {
        double onset = onset(shot, sampling, seed);
        yield from(onset, signal, signal.heldAt(new double[] {onset})[0]);
      }
      case NOISY -> {
        RandomGenerator random = Seeds.random(seed, input.name().hashCode());
        yield signal.map(value -> value + size * random.nextGaussian());
      }
      case OFFSET -> signal.map(value -> (input.magnitude() ? Math.abs(value) : value) + size);
      case LATE -> late(signal.present(), shot.times());
    };
  }

  private static double onset(Shot shot, Sampling sampling, long seed) {
    DoubleSummaryStatistics armed = new DoubleSummaryStatistics();
    ArmedTicks.times(sampling, shot, time -> armed.accept(Math.min(time, shot.label().end())));
    double share = Seeds.random(seed, 0).nextDouble(EARLIEST_ONSET, LATEST_ONSET);
    return armed.getCount() == 0
        ? Double.POSITIVE_INFINITY
        : armed.getMin() + share * (armed.getMax() - armed.getMin());
  }

  private static Signal from(double onset, Signal signal, float value) {
    float[] values = signal.values().clone();
    Arrays.fill(values, signal.indexAt(onset) + 1, values.length, value);
    return new Signal(signal.times(), values);
  }

  /** Each value comes with the first row that is late enough. */
  private Signal late(Signal signal, double[] rows) {
    float[] values = new float[rows.length];
    Arrays.fill(values, Float.NaN);
    for (int sample = 0, row = 0; sample < signal.size(); sample++) {
      double due = signal.times()[sample] + size;
      double rounding = 0x1p-22 * Math.abs(due) + 1e-4 * size;
      while (row < rows.length && rows[row] < due - rounding) {
        row++;
      }
      if (row < rows.length) {
        values[row] = signal.values()[sample];
      }
    }
    return new Signal(rows, values);
  }
}
