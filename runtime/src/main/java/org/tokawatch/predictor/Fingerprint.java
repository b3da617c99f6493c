package org.tokawatch.predictor;

/**
 * Recognises a training shot when it comes back for testing.
 *
 * @param opening a weighted sum of the first armed ticks, which with the number survives cutting
 *     the shot short and rounding its values
 * @param content a hash of all the armed ticks, which survives renumbering
 */
public record Fingerprint(long number, double opening, long content) {}
