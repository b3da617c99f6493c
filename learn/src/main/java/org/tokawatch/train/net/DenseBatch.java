package org.tokawatch.train.net;

import java.util.List;
import java.util.random.RandomGenerator;
import org.tokawatch.kernel.Floats;

/**
 * Segments as plain arrays, for a learner that has tensors of its own. Zeros follow the end of a
 * short segment, and weigh nothing.
 *
 * @param inputs [step][sequence][feature]
 * @param labels [step][sequence], or [sequence] for a network that pools the steps
 * @param weights like the labels; they add up to one
 */
public record DenseBatch(float[] inputs, float[] labels, float[] weights) {
  /** With room for so many sequences of so many steps. */
  public static DenseBatch of(
      List<Segment> segments, int steps, int sequences, int width, boolean pooled) {
    int rows = pooled ? sequences : steps * sequences;
    DenseBatch batch =
        new DenseBatch(new float[steps * sequences * width], new float[rows], new float[rows]);
    double factor = Segment.inverseWeight(segments);
    for (int sequence = 0; sequence < segments.size(); sequence++) {
      Segment segment = segments.get(sequence);
      for (int tick = Math.max(0, segment.from()); tick < segment.to(); tick++) {
        int row = (tick - segment.from()) * sequences + sequence;
        Floats.copyPresent(
            segment.series().features(), tick * width, batch.inputs, row * width, width);
        if (tick >= segment.taughtFrom()) {
          batch.labels[pooled ? sequence : row] = segment.series().labels()[tick];
          batch.weights[pooled ? sequence : row] = (float) (factor * segment.weightAt(tick));
        }
      }
    }
    return batch;
  }

  /** Adds the same random amounts, one for each feature of each sequence, to every step. */
  public void shift(int perStep, double jitter, RandomGenerator random) {
    for (int first = 0; jitter > 0 && first < perStep; first++) {
      float shift = (float) random.nextGaussian(0, jitter);
      for (int i = first; i < inputs.length; i += perStep) {
        inputs[i] += shift;
      }
    }
  }
}
