package org.tokawatch.feature;

import java.util.Arrays;
import java.util.List;
import org.tokawatch.base.BadInputException;

/**
 * Turns samples, one at a time, into ticks with features. Training, evaluation and the control loop
 * all run this code, and it cannot see the next sample.
 *
 * <p>It is for one thread, and allocates nothing after it is made.
 */
public final class FeatureStream {

  /** Whether a tick can be judged. */
  public enum Readiness {
    UNARMED,
    ARMED,
    FAULT
  }

  /** Hears of each tick. It may call {@link #features} while it does. */
  @FunctionalInterface
  public interface Listener {
    void tick(double time, Readiness readiness);
  }

  private static final long NO_TICK = Long.MIN_VALUE;

  private final Sampling sampling;
  private final Input[] inputs;
  private final int clock;
  private final int current;
  private final float floor;
  private final int[] required;
  private final FeatureWindows windows;
  private final Listener listener;

  private final float[] held;
  private final double[] heldUntil;
  private final float[] atTick;
  private long nextTick;
  private double origin;
  private double lastTime;
  private boolean currentSeen;
  private boolean plasmaSeen;
  private boolean wasArmed;
  private boolean plasmaEnded;

  public FeatureStream(FeaturePlan plan, Listener listener) {
    if (plan.offline()) {
      throw new BadInputException(
          "This classifier is offline: it needs the whole shot, so it cannot run live. Train one without offline=true.");
    }
    this.listener = listener;
    sampling = plan.sampling();
    List<String> names = sampling.names();
    inputs = sampling.inputs().toArray(Input[]::new);
    clock = names.indexOf(Input.TIME);
    current =
        sampling.arming().map(arming -> FeatureWindows.indexOf(arming.signal(), names)).orElse(-1);
    floor = sampling.arming().map(Sampling.Arming::floor).orElse(0f);
    required =
        sampling.required().stream()
            .mapToInt(name -> FeatureWindows.indexOf(name, names))
            .toArray();
    windows = new FeatureWindows(plan);
    held = new float[inputs.length];
    heldUntil = new double[inputs.length];
    atTick = new float[inputs.length];
    reset();
  }

  /** Forgets the shot, ready for the next one. */
  public void reset() {
    windows.reset();
    Arrays.fill(heldUntil, Double.NEGATIVE_INFINITY);
    nextTick = NO_TICK;
    lastTime = Double.NEGATIVE_INFINITY;
    currentSeen = false;
    plasmaSeen = false;
    wasArmed = false;
    plasmaEnded = false;
  }

  /**
   * Takes a sample, and runs every tick up to its time.
   *
   * @param sample a value for each input, in order; NaN means that there is no new value
   * @return false, having ignored the sample, when its time is unusable or earlier than the last
   */
  public boolean push(double time, float[] sample) {
    if (sample.length != inputs.length) {
      throw new IllegalArgumentException(
          "a sample needs the values of " + sampling.names() + ", but has " + sample.length);
    }
    double step = sampling.step();
    if (!(time >= lastTime && sampling.reaches(time))) {
      return false;
    }
    lastTime = time;
    double rounding = Math.min(step / 4, 0x1p-22 * Math.abs(time) + 1e-4 * step);
    origin = nextTick == NO_TICK && sampling.fromFirstSample() ? time : origin;
    long firstToUseIt = (long) Math.ceil((time - origin - rounding) / step);
    if (nextTick == NO_TICK) {
      nextTick = firstToUseIt;
    } else if (firstToUseIt - nextTick > sampling.longestGap()) {
      listener.tick(
          origin + sampling.timeOf(nextTick), plasmaEnded ? Readiness.UNARMED : Readiness.FAULT);
      windows.reset();
      nextTick = firstToUseIt;
    }
    while (nextTick < firstToUseIt) {
      tick();
    }
    for (int i = 0; i < inputs.length; i++) {
      float value = inputs[i].clean(sample[i]);
      if (!Float.isNaN(value)) {
        held[i] = value;
        heldUntil[i] = time + inputs[i].hold();
      }
    }
    if (origin + nextTick * step <= time + rounding) {
      tick();
    }
    return true;
  }

  /** The scaled features of the latest tick, in an array that the next call overwrites. */
  public float[] features() {
    return windows.features();
  }

  private void tick() {
    double time = origin + sampling.timeOf(nextTick++);
    for (int i = 0; i < inputs.length; i++) {
      atTick[i] = time <= heldUntil[i] ? held[i] : Float.NaN;
    }
    if (clock >= 0) {
      atTick[clock] = (float) time;
    }
    windows.advance(atTick);
    Readiness readiness = readiness();
    for (int input : required) {
      readiness =
          readiness == Readiness.ARMED && Float.isNaN(atTick[input])
              ? (wasArmed ? Readiness.FAULT : Readiness.UNARMED)
              : readiness;
    }
    wasArmed |= readiness == Readiness.ARMED;
    listener.tick(time, readiness);
  }

  private Readiness readiness() {
    if (current < 0) {
      // With no current to go by, it is armed for as long as it has any signal at all.
      boolean blind = inputs.length > (clock < 0 ? 0 : 1);
      for (int i = 0; i < inputs.length; i++) {
        blind &= i == clock || Float.isNaN(atTick[i]);
      }
      plasmaSeen |= !blind;
      return !blind ? Readiness.ARMED : plasmaSeen ? Readiness.FAULT : Readiness.UNARMED;
    }
    if (Float.isNaN(atTick[current])) {
      return currentSeen && !plasmaEnded ? Readiness.FAULT : Readiness.UNARMED;
    }
    boolean armed = atTick[current] >= floor;
    currentSeen = true;
    plasmaSeen |= armed;
    plasmaEnded = plasmaSeen && !armed;
    return armed ? Readiness.ARMED : Readiness.UNARMED;
  }
}
