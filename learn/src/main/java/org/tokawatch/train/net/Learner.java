package org.tokawatch.train.net;

import java.util.List;

/**
 * A network while it learns on some device, with a running mean of its weights. It is for one
 * thread. Which batches it sees, at what rate and for how long is the same on every device.
 */
public interface Learner extends AutoCloseable {
  /** One update from a batch, after which the mean moves this share of the way to the weights. */
  void update(List<Segment> batch, double learningRate, float share);

  /** The mean loss with the mean weights, and with nothing random. */
  double loss(List<Segment> segments);

  /** A copy of the mean weights, in the order that a predictor file keeps them. */
  float[] meanWeights();

  @Override
  void close();
}
