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
 * @param medians of each input while it was armed, by which later shots are seen to drift
 */
public record Fingerprint(
    long number, long content, double opening, double end, double level, List<Float> medians) {}
