package org.tokawatch.train;

/**
 * Some consecutive armed ticks of one shot.
 *
 * @param features [tick][width]; NaN where missing
 * @param labels each tick's class; for disruptions, 1 where one is near
 * @param weights how much each tick counts; 0 for one that is not taught
 */
public record Series(float[] features, byte[] labels, float[] weights) {
  public int ticks() {
    return labels.length;
  }
}
