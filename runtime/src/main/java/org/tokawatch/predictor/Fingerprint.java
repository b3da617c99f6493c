package org.tokawatch.predictor;

import java.util.List;

/**
 * Recognises a training shot when it comes back for testing.
 *
 * @param content a hash of all the armed ticks, which survives renumbering
 * @param opening a weighted sum of the first armed ticks, which survives cutting the shot short
 * @param end the time of the last armed tick
 * @param level the 90th percentile of the current, or else of the first input. With the end, it
 *     survives resampling, recalibration and cutting the start off.
 * @param medians of each input while it was armed, by which later shots are seen to drift; empty in
 *     a file that does not record them
 * @param calibration whether the shot only served to set a new threshold, after training
 */
public record Fingerprint(
    long number,
    long content,
    double opening,
    double end,
    double level,
    List<Float> medians,
    boolean calibration) {
  /** The median of the input with this index; NaN if it is not recorded. */
  public float median(int input) {
    return input < medians.size() ? medians.get(input) : Float.NaN;
  }

  /** The same shot, as one that set a new threshold. */
  public Fingerprint ofCalibration() {
    return new Fingerprint(number, content, opening, end, level, medians, true);
  }
}
