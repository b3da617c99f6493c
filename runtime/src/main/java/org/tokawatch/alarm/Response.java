package org.tokawatch.alarm;

/**
 * What one shot's scores came to: enough to score it, and to try other thresholds on it.
 *
 * @param earlyPeak the highest score that would have been premature; -infinity for none
 * @param peak the highest score given with at least the shortest warning, or in all of a safe shot
 * @param lastPeak the highest score up to the disruption itself
 * @param alarmTime when the threshold was first reached; NaN for never
 * @param faulted whether the predictor faulted during the shot
 */
public record Response(
    float earlyPeak, float peak, float lastPeak, double alarmTime, boolean faulted) {

  /** Whether any score counted. */
  public boolean armed() {
    return peak > Float.NEGATIVE_INFINITY;
  }

  /** Of a shot of which only the highest score matters. */
  public static Response peakingAt(float peak) {
    return new Response(Float.NEGATIVE_INFINITY, peak, peak, Double.NaN, false);
  }
}
