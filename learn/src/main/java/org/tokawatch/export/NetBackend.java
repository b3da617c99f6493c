package org.tokawatch.export;

import java.util.List;
import org.tokawatch.net.Layer;

/**
 * Writes a network's layers in another form. A value is a row of channels for each step: one step
 * if the network carries its state, and else its whole window.
 *
 * @param <T> the name of a value there
 */
interface NetBackend<T> {
  /** A value with its shape. */
  record Sequence<T>(T value, int steps, int width) {}

  /**
   * The last so many rows of a value that has one step, the oldest first, with zeros before the
   * first.
   */
  T remember(Sequence<T> in, int count);

  /** The weights are [input][output], then the bias. */
  T dense(Sequence<T> in, float[] weights, int width, boolean relu);

  /**
   * For each of so many steps, the rows from {@code first} after it side by side, with zeros beyond
   * the ends.
   */
  T taps(Sequence<T> in, int first, int kernel, int dilation, int steps);

  /**
   * Each direction has the weights of a dense layer for its gates, and then those of its
   * recurrence.
   */
  T lstm(Sequence<T> in, List<float[]> inward, List<float[]> recurrent, int width, boolean carries);

  /** The weights are the gain, then the bias. */
  T norm(Sequence<T> in, float[] weights);

  /** From one step's query, key and value. */
  T attend(Sequence<T> projected, Layer.Attention layer);

  T pool(Sequence<T> in, T scores);

  T last(Sequence<T> in);

  T sum(Sequence<T> a, T b);
}
