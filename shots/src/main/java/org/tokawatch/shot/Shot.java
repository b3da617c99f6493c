package org.tokawatch.shot;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** One discharge: its signals by name, and how it ended. */
public record Shot(ShotId id, Label label, Map<String, Signal> signals, States states) {
  /** The name of the plasma current, which arms predictors. */
  public static final String CURRENT = "ip";

  /** The name under which the shot's number can be asked for as a signal. */
  public static final String NUMBER = "shot";

  public Shot(ShotId id, Label label, Map<String, Signal> signals) {
    this(id, label, signals, States.NONE);
  }

  public Optional<Signal> signal(String name) {
    return Optional.ofNullable(signals.get(name));
  }

  /** Every time at which it has a row. */
  public double[] times() {
    return rows(List.of()).times();
  }

  /**
   * The usual time between the values of its fastest signal. Rows are closer where clocks
   * interleave.
   */
  public double interval() {
    return signals.values().stream()
        .mapToDouble(signal -> signal.present().interval())
        .filter(Double::isFinite)
        .min()
        .orElseGet(() -> Clocks.interval(times()));
  }

  /** The same shot with each signal changed, given its name. */
  public Shot withSignals(BiFunction<String, Signal, Signal> change) {
    Map<String, Signal> changed = new LinkedHashMap<>(signals);
    changed.replaceAll(change);
    return new Shot(id, label, changed, states);
  }

  public Shot with(String name, Signal signal) {
    Map<String, Signal> more = new LinkedHashMap<>(signals);
    more.put(name, signal);
    return new Shot(id, label, more, states);
  }

  public Shot with(States states) {
    return new Shot(id, label, signals, states);
  }

  public Shot with(Label label) {
    return new Shot(id, label, signals, states);
  }

  /** The named signals on one clock, which has every time at which the shot has a row. */
  public Rows rows(List<String> names) {
    double[] clock = states.times();
    for (Signal signal : signals.values()) {
      clock = Clocks.union(clock, signal.times());
    }
    float[][] columns = new float[names.size()][];
    for (int column = 0; column < columns.length; column++) {
      Signal signal = signals.get(names.get(column));
      if (signal != null && signal.size() == clock.length) {
        columns[column] = signal.values();
        continue;
      }
      columns[column] = new float[clock.length];
      Arrays.fill(
          columns[column], names.get(column).equals(NUMBER) ? (float) id.number() : Float.NaN);
      for (int from = 0, row = 0; signal != null && from < signal.size(); row++) {
        if (clock[row] == signal.times()[from]) {
          columns[column][row] = signal.values()[from++];
        }
      }
    }
    return new Rows(clock, columns);
  }

  /**
   * A shot as a control system would get it.
   *
   * @param columns [signal][row]; NaN where a signal has no new value
   */
  public record Rows(double[] times, float[][] columns) {

    /** Receives a row, in an array that the next row overwrites. */
    @FunctionalInterface
    public interface Receiver {
      void accept(double time, float[] sample);
    }

    /** The rows from last to first, with their times negated. */
    public Rows reversed() {
      int last = times.length - 1;
      Rows reversed =
          new Rows(
              IntStream.rangeClosed(0, last).mapToDouble(row -> -times[last - row]).toArray(),
              new float[columns.length][times.length]);
      for (int column = 0; column < columns.length; column++) {
        for (int row = 0; row <= last; row++) {
          reversed.columns[column][row] = columns[column][last - row];
        }
      }
      return reversed;
    }

    /** Plays every row, in order. */
    public void play(Receiver receiver) {
      float[] sample = new float[columns.length];
      for (int row = 0; row < times.length; row++) {
        for (int column = 0; column < sample.length; column++) {
          sample[column] = columns[column][row];
        }
        receiver.accept(times[row], sample);
      }
    }
  }
}
