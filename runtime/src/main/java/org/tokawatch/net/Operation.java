package org.tokawatch.net;

/** One step of a {@link Graph}. It owns its output, and keeps what its gradient needs. */
public sealed interface Operation
    permits Affine, Taps, Recurrence, Normalise, Attend, Pool, Last, Drop, Sum {
  /**
   * Computes the output.
   *
   * @param start how many steps came before these; more than 0 only in a stream, which takes one at
   *     a time
   */
  void forward(float[] weights, long start, int steps);
}
