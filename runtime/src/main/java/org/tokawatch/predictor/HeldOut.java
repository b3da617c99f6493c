package org.tokawatch.predictor;

import java.util.List;
import org.tokawatch.alarm.Response;

/**
 * The test of a predictor on shots that were left out of its training, shot by shot.
 *
 * @param split how the shots were chosen, in words
 * @param runs the predictor's responses, then those of its baselines
 * @param notes on how those were fitted
 */
public record HeldOut(String split, List<TestShot> shots, List<Run> runs, List<String> notes) {
  /** How the note opens that a predictor has in place of a test. */
  public static final String UNTESTED = "It is untested";

  /**
   * What scoring needs to know of a shot.
   *
   * @param disruptionTime NaN in a safe shot
   * @param mitigationTime NaN unless the shot was mitigated
   * @param phase the phase that the disruption fell in; empty when there is none, or no current
   * @param current the peak current in amperes; NaN when there is none
   */
  public record TestShot(
      String machine,
      long number,
      double disruptionTime,
      double mitigationTime,
      String cause,
      String phase,
      float current) {}

  /** One predictor's response to each of the shots, in order. */
  public record Run(String name, boolean baseline, float threshold, List<Response> responses) {}

  public HeldOut {
    for (Run run : runs) {
      if (run.responses.size() != shots.size()) {
        throw new IllegalArgumentException(run.name + " does not have a response for each shot");
      }
    }
  }
}
