package org.tokawatch.predictor;

/**
 * A {@link Monitor} or a {@link StateMonitor}, for code that serves both. A classifier raises no
 * alarm.
 */
public interface Watcher {
  /** Hears of every tick, with scores in an array that the next tick overwrites. */
  @FunctionalInterface
  interface Listener {
    void tick(double time, float[] scores, Status status);
  }

  /** Takes the next sample, as {@link Monitor#step} does. */
  Status take(double time, float[] sample);

  /** The score, or each class's probability, at the latest tick. */
  float[] scores();

  void reset();
}
