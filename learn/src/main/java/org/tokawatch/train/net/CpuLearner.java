package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.tokawatch.base.Seeds;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Network;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Layer;
import org.tokawatch.net.Recurrence;
import org.tokawatch.work.Workers;

/**
 * A learner on our own kernels. A batch is cut into shards that do not depend on the threads, and
 * their gradients are summed in order, so the result does not either.
 */
public final class CpuLearner implements Learner {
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
  private final float[] mean;
  private final float[] transposed;
  private final Adam adam;
  private int updates;

  public CpuLearner(Course course, Workers workers) {
    this.workers = workers;
    inputs = course.inputs();
    layers = course.layers();
    steps = course.steps();
    schedule = course.schedule();
    seed = course.seed();
    layout = course.layout();
    int batch = course.batch();
    // A recurrence multiplies one row of each sequence at a time, and the kernel takes four.
    int multiple =
        Arrays.stream(layout.operations()).anyMatch(Recurrence.class::isInstance) ? 4 : 1;
    shardSize =
        Lanes.roundUp(
            Math.clamp(
                SHARD_ROWS / steps, Math.ceilDiv(batch, MOST_SHARDS), Math.ceilDiv(batch, 4)),
            multiple);
    weights = layout.padded(course.initialWeights());
    mean = weights.clone();
    transposed = new float[weights.length];
    adam = new Adam(weights.length);
  }

  @Override
  public void update(List<Segment> batch, double learningRate, float share) {
    learn(batch, learningRate);
    Floats.scale(1 - share, mean, 0, mean.length);
    Floats.addScaled(share, weights, 0, mean, 0, mean.length);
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

  @Override
  public double loss(List<Segment> segments) {
    return run(segments, mean, Graph.Mode.WHOLE);
  }

  @Override
  public float[] meanWeights() {
    return layout.stored(mean);
  }

  @Override
  public void close() {}

  private double run(List<Segment> batch, float[] used, Graph.Mode mode) {
    double factor = Segment.inverseWeight(batch);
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
