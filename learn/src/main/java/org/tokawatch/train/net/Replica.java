package org.tokawatch.train.net;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.tokawatch.kernel.Floats;
import org.tokawatch.net.Drop;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Operation;
import org.tokawatch.net.Tensor;
import org.tokawatch.train.Series;

/** One thread's buffers for running a shard of a batch forwards and backwards. */
final class Replica {
  private final Graph graph;
  private final Backward backward;
  private final Loss loss;

  Replica(Graph graph, Loss loss) {
    this.graph = graph;
    this.loss = loss;
    backward = new Backward(graph);
  }

  /**
   * Loads the segments, with zeros after the end of the shorter ones, and returns the longest's
   * steps.
   */
  int load(List<Segment> segments) {
    Tensor input = graph.input();
    int steps = segments.stream().mapToInt(Segment::steps).max().orElseThrow();
    Arrays.fill(input.values(), 0, input.at(steps, 0), 0);
    for (int sequence = 0; sequence < segments.size(); sequence++) {
      Segment segment = segments.get(sequence);
      for (int tick = Math.max(0, segment.from()); tick < segment.to(); tick++) {
        Floats.copyPresent(
            segment.series().features(),
            tick * input.width(),
            input.values(),
            input.at(tick - segment.from(), sequence),
            input.width());
      }
    }
    return steps;
  }

  /**
   * Chooses what dropout drops, and shifts each feature by a random amount that holds through the
   * sequence, so that a network cannot tell the training shots apart by their exact levels.
   */
  void disturb(int steps, double jitter, RandomGenerator random) {
    for (Operation operation : graph.operations()) {
      if (operation instanceof Drop drop) {
        drop.draw(random);
      }
    }
    Tensor input = graph.input();
    float[] shifts = new float[jitter > 0 ? input.at(1, 0) : 0];
    for (int i = 0; i < shifts.length; i++) {
      shifts[i] = i % input.stride() < input.width() ? (float) random.nextGaussian(0, jitter) : 0;
    }
    for (int step = 0; step < steps; step++) {
      Floats.addScaled(1, shifts, 0, input.values(), input.at(step, 0), shifts.length);
    }
  }

  /**
   * The weighted loss of the loaded segments, times a factor. Ticks that are not taught are masked.
   */
  double forward(List<Segment> segments, float[] weights, int steps, double factor) {
    graph.forward(weights, 0, steps);
    Tensor output = graph.output();
    Arrays.fill(backward.output(), 0);
    double sum = 0;
    for (int sequence = 0; sequence < segments.size(); sequence++) {
      Segment segment = segments.get(sequence);
      Series series = segment.series();
      for (int tick = segment.taughtFrom(); tick < segment.to(); tick++) {
        if (segment.weightAt(tick) > 0) {
          int at = output.at(output.pooled() ? 0 : tick - segment.from(), sequence);
          sum +=
              loss.of(
                  output.values(),
                  at,
                  output.width(),
                  series.labels()[tick],
                  factor * segment.weightAt(tick),
                  backward.output());
        }
      }
    }
    return sum;
  }

  void backward(Backward.Pass pass) {
    backward.run(pass);
  }
}
