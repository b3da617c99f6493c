package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.random.RandomGenerator;
import org.tokawatch.base.Seeds;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Network;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Layer;
import org.tokawatch.net.Recurrence;
import org.tokawatch.net.WeightBlock;
import org.tokawatch.work.Workers;

/**
 * A network's weights while it learns. A batch is cut into shards that do not depend on the
 * threads, and their gradients are summed in order, so the result does not either.
 */
public final class Learner {
  /** Rows in a shard: enough for the products to pay, and few enough to stay in the cache. */
  private static final int SHARD_ROWS = 320;

  /** Each shard has a gradient of its own. */
  private static final int MOST_SHARDS = 64;

  private final int inputs;
  private final List<Layer> layers;
  private final int steps;
  private final Schedule schedule;
  private final long seed;
  private final Workers workers;
  private final Graph layout;
  private final int shardSize;
  private final Map<Graph.Mode, Queue<Replica>> idle = new ConcurrentHashMap<>();
  private final List<float[]> gradients = new ArrayList<>();
  private final float[] weights;
  private final float[] transposed;
  private final Adam adam;
  private int updates;

  /** Starts from random weights, for batches of so many sequences of up to so many steps. */
  public Learner(
      int inputs,
      List<Layer> layers,
      int steps,
      int batch,
      Schedule schedule,
      long seed,
      Workers workers) {
    this.inputs = inputs;
    this.layers = layers;
    this.steps = steps;
    this.schedule = schedule;
    this.seed = seed;
    this.workers = workers;
    layout = Graph.of(inputs, layers, Graph.Mode.WHOLE, 1, 1);
    // A recurrence multiplies one row of each sequence at a time, and the kernel takes four.
    int multiple =
        Arrays.stream(layout.operations()).anyMatch(Recurrence.class::isInstance) ? 4 : 1;
    shardSize =
        Lanes.roundUp(
            Math.clamp(
                SHARD_ROWS / steps, Math.ceilDiv(batch, MOST_SHARDS), Math.ceilDiv(batch, 4)),
            multiple);
    weights = new float[layout.size()];
    transposed = new float[weights.length];
    adam = new Adam(weights.length);
    SplittableRandom random = Seeds.random(seed, -1);
    layout.blocks().forEach(block -> initialise(block, random));
  }

  /**
   * Matrices start as PyTorch's do. Forget gates start open, so that memory lasts from the first.
   */
  private void initialise(WeightBlock block, RandomGenerator random) {
    double bound = 1 / Math.sqrt(block.rows().length);
    for (int row : block.rows()) {
      for (int i = 0; i < block.columns().length; i++) {
        weights[block.offset() + row * block.stride() + block.columns()[i]] =
            switch (block.role()) {
              case MATRIX -> (float) random.nextDouble(-bound, bound);
              case BIAS -> 0;
              case GAIN -> 1;
              case GATE_BIAS -> 4 * i / block.columns().length == 1 ? 1 : 0;
            };
      }
    }
  }

  /** One update from a batch. It returns the mean loss before the update. */
  public double learn(List<Segment> batch, double learningRate) {
    double loss = differentiate(batch);
    adam.update(weights, gradient(), learningRate, schedule.weightDecay(), schedule.clip());
    updates++;
    return loss;
  }

  /**
   * The mean loss, whose gradient is then {@link #gradient}. Until the next update, dropout drops
   * the same.
   */
  double differentiate(List<Segment> batch) {
    Backward.transpose(layout.blocks(), weights, transposed);
    int shards = Math.ceilDiv(batch.size(), shardSize);
    while (gradients.size() < shards) {
      gradients.add(new float[weights.length]);
    }
    double loss = run(batch, weights, Graph.Mode.TRAIN);
    for (float[] part : gradients.subList(1, shards)) {
      Floats.addScaled(1, part, 0, gradient(), 0, part.length);
    }
    return loss;
  }

  /** The mean loss with other weights, and with nothing random. */
  double loss(List<Segment> segments, float[] others) {
    return run(segments, others, Graph.Mode.WHOLE);
  }

  private double run(List<Segment> batch, float[] used, Graph.Mode mode) {
    double factor = 1 / Math.max(1e-9, batch.stream().mapToDouble(Segment::weight).sum());
    double[] losses = new double[Math.ceilDiv(batch.size(), shardSize)];
    Queue<Replica> replicas = idle.computeIfAbsent(mode, _ -> new ConcurrentLinkedQueue<>());
    workers.forEach(
        losses.length,
        shard -> {
          Replica replica =
              Objects.requireNonNullElseGet(
                  replicas.poll(),
                  () ->
                      new Replica(
                          Graph.of(inputs, layers, mode, shardSize, steps),
                          new Loss(schedule.focus())));
          List<Segment> segments =
              batch.subList(shard * shardSize, Math.min(batch.size(), (shard + 1) * shardSize));
          int longest = replica.load(segments);
          if (mode == Graph.Mode.TRAIN) {
            replica.disturb(
                longest, schedule.jitter(), Seeds.random(Seeds.mix(seed, updates), shard));
          }
          losses[shard] = replica.forward(segments, used, longest, factor);
          if (mode == Graph.Mode.TRAIN) {
            Arrays.fill(gradients.get(shard), 0);
            replica.backward(new Backward.Pass(used, transposed, gradients.get(shard), longest));
          }
          replicas.add(replica);
        });
    return Arrays.stream(losses).sum();
  }

  float[] gradient() {
    return gradients.getFirst();
  }

  /** The live array, padded as the {@link #layout} says. */
  float[] weights() {
    return weights;
  }

  Graph layout() {
    return layout;
  }

  /** The network with its present weights. */
  public Network network(int window) {
    return new Network(inputs, window, layers, layout.stored(weights));
  }
}
