package org.tokawatch.net;

import java.util.List;

/**
 * Layers made ready to run: a list of operations over buffers that are allocated once. Training and
 * the control loop run the same operations. It is for one thread.
 *
 * @param blocks the weights, in the order that a predictor file keeps them
 * @param size the length of the padded array of weights
 */
public record Graph(
    Tensor input, Tensor output, Operation[] operations, List<WeightBlock> blocks, int size) {
  /** How a graph is run. */
  public enum Mode {
    /** Whole sequences, with dropout. */
    TRAIN,
    /** Whole sequences. */
    WHOLE,
    /** One sequence, a step at a time. Its layers must be causal. */
    STREAM
  }

  /** With room for a batch of sequences of up to so many steps. */
  public static Graph of(int inputs, List<Layer> layers, Mode mode, int batch, int steps) {
    return new GraphBuilder(mode, batch, steps).build(inputs, layers);
  }

  /** Computes the output from the input. See {@link Operation#forward}. */
  public void forward(float[] weights, long start, int steps) {
    for (Operation operation : operations) {
      operation.forward(weights, start, steps);
    }
  }

  /** Where each stored weight goes in the padded array, which depends on the processor. */
  public int[] places() {
    return blocks.stream().flatMapToInt(WeightBlock::places).toArray();
  }

  /** Stored weights as the operations read them. */
  public float[] padded(float[] stored) {
    int[] places = places();
    if (stored.length != places.length) {
      throw new IllegalArgumentException(
          "the layers have " + places.length + " weights, not " + stored.length);
    }
    float[] padded = new float[size];
    for (int i = 0; i < places.length; i++) {
      padded[places[i]] = stored[i];
    }
    return padded;
  }

  /** Undoes {@link #padded}. */
  public float[] stored(float[] padded) {
    int[] places = places();
    float[] stored = new float[places.length];
    for (int i = 0; i < places.length; i++) {
      stored[i] = padded[places[i]];
    }
    return stored;
  }
}
