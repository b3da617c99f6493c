package org.tokawatch.feature;

/**
 * A signal that a predictor reads, with everything that the loop needs to know about it.
 *
 * @param unit the unit that samples must have; empty when it is not known
 * @param magnitude whether the sign is a convention of the machine, and so is dropped
 * @param lowest values below this are failed measurements, and count as no value
 * @param highest values above this count as no value too
 * @param hold seconds for which a value is held; after that the signal is missing
 * @param smallestScale a shot's typical magnitude was not below this in training; 0 if it may be
 *     off
 * @param largestScale a shot's typical magnitude was not above this in training
 */
public record Input(
    String name,
    String unit,
    boolean magnitude,
    float lowest,
    float highest,
    double hold,
    float smallestScale,
    float largestScale) {

  /** An input of this name is the time of the tick, whatever the sample holds. */
  public static final String TIME = "time";

  /** A signal that is taken as it comes. */
  public static Input plain(String name, double hold) {
    return new Input(name, "", false, -Float.MAX_VALUE, Float.MAX_VALUE, hold, 0, Float.MAX_VALUE);
  }

  /** The value as the features see it, or NaN when it is not a usable measurement. */
  public float clean(float value) {
    float unsigned = magnitude ? Math.abs(value) : value;
    return unsigned >= lowest && unsigned <= highest ? unsigned : Float.NaN;
  }

  /** The same, taking any finite value for a measurement. */
  public Input unlimited() {
    return new Input(
        name,
        unit,
        magnitude,
        -Float.MAX_VALUE,
        Float.MAX_VALUE,
        hold,
        smallestScale,
        largestScale);
  }
}
