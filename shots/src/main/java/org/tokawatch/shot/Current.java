package org.tokawatch.shot;

import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.base.Text;

/** The plasma current of one shot, made positive and cleared of one-sample spikes. */
public final class Current {

  /** The parts of a discharge. */
  public enum Phase {
    RAMP_UP,
    FLAT_TOP,
    RAMP_DOWN;

    @Override
    public String toString() {
      return Text.typed(this);
    }
  }

  private final Signal signal;
  private final float peak;
  private final float direction;
  private final float residue;

  private Current(Signal measured) {
    float[] raw = measured.values();
    float[] values = raw.clone();
    float extreme = 0;
    for (int i = 1; i + 1 < raw.length; i++) {
      values[i] =
          Math.max(
              Math.min(raw[i - 1], raw[i]), Math.min(Math.max(raw[i - 1], raw[i]), raw[i + 1]));
      extreme = Math.abs(values[i]) > Math.abs(extreme) ? values[i] : extreme;
    }
    for (int i = 0; extreme < 0 && i < values.length; i++) {
      values[i] = -values[i];
    }
    signal = new Signal(measured.times(), values);
    peak = Math.abs(extreme);
    residue = residue(values, peak);
    direction = extreme < 0 ? -1 : 1;
  }

  /** Empty when the shot has too little of a current to tell anything from. */
  public static Optional<Current> of(Shot shot) {
    return shot.signal(Shot.CURRENT)
        .map(Signal::present)
        .filter(ip -> ip.size() >= 3)
        .map(Current::new);
  }

  /** The sign that makes the measured current positive. */
  public float direction() {
    return direction;
  }

  /** Negative only where the current undershoots zero. */
  public Signal signal() {
    return signal;
  }

  public float peak() {
    return peak;
  }

  /**
   * What an integrator still reads after the plasma has gone: the level of a low, flat end of the
   * record, or else 0.
   */
  private static float residue(float[] values, float peak) {
    float low = Float.POSITIVE_INFINITY;
    float high = 0;
    for (int i = values.length - Math.max(5, values.length / 10);
        i >= 0 && i < values.length;
        i++) {
      low = Math.min(low, values[i]);
      high = Math.max(high, values[i]);
    }
    return high < 0.35 * peak && high - low < 0.02 * peak ? high : 0;
  }

  /** The first sample at or above the level; -1 for none. */
  public int firstAbove(double level) {
    for (int i = 0; i < signal.size(); i++) {
      if (signal.values()[i] >= level) {
        return i;
      }
    }
    return -1;
  }

  /**
   * The last sample at or above the level, and clear of any offset that stays after the plasma; -1
   * for none.
   */
  public int lastAbove(double level) {
    int last = signal.size() - 1;
    while (last >= 0 && signal.values()[last] < Math.max(level, 1.3 * residue)) {
      last--;
    }
    return last;
  }

  /** Seconds for which it is above a fifth of its peak. */
  public double duration() {
    return signal.times()[lastAbove(peak / 5)] - signal.times()[firstAbove(peak / 5)];
  }

  /**
   * The phase just before a time: ramp-down once the current is 15% below its earlier level, and
   * ramp-up while it grew by a tenth in the last fifth of the shot so far.
   */
  public Phase phaseAt(double time) {
    double start = signal.times()[firstAbove(peak / 10)];
    double part = (time - start) / 20;
    double highest = 0;
    for (int i = 1; i <= 20; i++) {
      highest = Math.max(highest, level(start + i * part, part));
    }
    double now = level(time, part);
    if (part > 0 && now < 0.85 * highest) {
      return Phase.RAMP_DOWN;
    }
    return part <= 0 || now > 1.1 * level(time - 4 * part, part) ? Phase.RAMP_UP : Phase.FLAT_TOP;
  }

  private double level(double end, double span) {
    int last = Math.max(0, signal.indexAt(end));
    int first = Math.clamp(signal.indexAt(end - span), 0, last);
    return IntStream.rangeClosed(first, last).mapToDouble(i -> signal.values()[i]).sum()
        / (last - first + 1);
  }

  /** The reading that stays after the plasma has gone. */
  public float residue() {
    return residue;
  }
}
