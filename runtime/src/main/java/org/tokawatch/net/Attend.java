package org.tokawatch.net;

import java.util.Arrays;
import org.tokawatch.kernel.Exponentials;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;

/**
 * Windowed causal attention, from rows of queries, keys and values.
 *
 * <p>Keys and values are cached in slots. A whole sequence has a slot for each step. A stream has a
 * ring in which each is written twice, a window apart, so that the window is always one stretch.
 */
public final class Attend implements Operation {
  /** Queries that are scored together. */
  public static final int QUERIES = 16;

  private final Tensor in;
  private final Tensor out;
  private final int heads;
  private final int window;
  private final boolean stream;
  private final int width;
  private final int capacity;
  private final int slots;
  private final int reach;
  private final float[] keys; // [sequence][channel][slot], scaled to give scores in base two
  private final float[] values; // [sequence][slot][channel]
  private final float[] penalties; // [head][2 reach]: the query is at reach
  private final float[] shares; // [sequence][head][step][reach], not yet divided by their sum
  private final float[] inverseSums; // [sequence][head][step]

  Attend(Tensor in, Tensor out, Layer.Attention layer, int capacity, boolean stream) {
    this.in = in;
    this.out = out;
    this.capacity = capacity;
    this.stream = stream;
    heads = layer.heads();
    window = stream ? layer.window() : Math.min(layer.window(), capacity);
    width = out.stride();
    slots = Lanes.roundUp(stream ? 2 * window : capacity, 2 * Lanes.WIDTH) + Lanes.WIDTH;
    reach = Lanes.roundUp(window + QUERIES, Lanes.WIDTH);
    keys = new float[in.batch() * width * slots];
    values = new float[in.batch() * slots * width];
    inverseSums = new float[in.batch() * heads * capacity];
    shares = new float[Math.multiplyExact(inverseSums.length, reach)];
    penalties = new float[heads * 2 * reach];
    Arrays.fill(penalties, -1e30f);
    for (int head = 0; head < heads; head++) {
      float slope = Lanes.LOG2_E * layer.slope(head);
      for (int distance = 0; distance < window; distance++) {
        penalties[(2 * head + 1) * reach - distance] = -slope * distance;
      }
    }
  }

  @Override
  public void forward(float[] weights, long start, int steps) {
    int slot = stream ? (int) (start % window) + window : 0;
    for (int sequence = 0; sequence < in.batch(); sequence++) {
      cache(sequence, steps, slot);
      if (stream) {
        cache(sequence, steps, slot - window);
      }
      for (int head = 0; head < heads; head++) {
        for (int step = 0; step < steps; step += QUERIES) {
          attend(
              sequence,
              head,
              step,
              Math.min(QUERIES, steps - step),
              slot + step,
              lookBack(start + step));
        }
      }
    }
  }

  private void cache(int sequence, int steps, int slot) {
    Matrices.transpose(
        steps,
        width,
        scale() * Lanes.LOG2_E,
        in.values(),
        in.at(0, sequence) + width,
        in.at(1, 0),
        keys,
        sequence * width * slots + slot,
        slots);
    for (int step = 0; step < steps; step++) {
      System.arraycopy(
          in.values(),
          in.at(step, sequence) + 2 * width,
          values,
          (sequence * slots + slot + step) * width,
          width);
    }
  }

  private void attend(int sequence, int head, int step, int queries, int slot, int back) {
    int size = headSize();
    int columns = Lanes.roundUp(back + queries, Lanes.WIDTH);
    int row = row(sequence, head, step);
    for (int query = 0; query < queries; query++) {
      System.arraycopy(
          penalties, (2 * head + 1) * reach - back - query, shares, (row + query) * reach, columns);
    }
    Matrices.multiplyAdd(
        queries,
        columns,
        size,
        in.values(),
        in.at(step, sequence) + head * size,
        in.at(1, 0),
        1,
        keys,
        (sequence * width + head * size) * slots + slot - back,
        slots,
        shares,
        row * reach,
        reach);
    int to = out.at(step, sequence) + head * size;
    for (int query = 0; query < queries; query++) {
      inverseSums[row + query] =
          1 / Exponentials.exp2FromLargest(shares, (row + query) * reach, columns);
      Arrays.fill(out.values(), to + out.at(query, 0), to + out.at(query, 0) + size, 0);
    }
    Matrices.multiplyAdd(
        queries,
        size,
        back + queries,
        shares,
        row * reach,
        reach,
        1,
        values,
        (sequence * slots + slot - back) * width + head * size,
        width,
        out.values(),
        to,
        out.at(1, 0));
    for (int query = 0; query < queries; query++) {
      Floats.scale(inverseSums[row + query], out.values(), to + out.at(query, 0), size);
    }
  }

  /**
   * What the last step of the first sequence attended to, in the latest {@link #forward} with these
   * arguments: the mean over the heads of the weight of each step, from itself backwards.
   */
  public double[] latestWeights(long start, int steps) {
    int step = steps - 1;
    int query = step % QUERIES;
    int itself = lookBack(start + step - query) + query;
    double[] weights = new double[window];
    for (int head = 0; head < heads; head++) {
      int row = row(0, head, step);
      for (int back = 0; back <= lookBack(start + step); back++) {
        weights[back] += shares[row * reach + itself - back] * inverseSums[row] / heads;
      }
    }
    return weights;
  }

  /** How many earlier steps a query at this one sees. */
  public int lookBack(long step) {
    return (int) Math.min(step, window - 1);
  }

  /** A query's index in {@link #inverseSums} and, times {@link #reach}, in {@link #shares}. */
  public int row(int sequence, int head, int step) {
    return (sequence * heads + head) * capacity + step;
  }

  /** What the product of a query and a key is multiplied by. */
  public float scale() {
    return 1 / (float) Math.sqrt(headSize());
  }

  public int headSize() {
    return width / heads;
  }

  public Tensor in() {
    return in;
  }

  public Tensor out() {
    return out;
  }

  public int slots() {
    return slots;
  }

  public int reach() {
    return reach;
  }

  public float[] shares() {
    return shares;
  }

  public float[] inverseSums() {
    return inverseSums;
  }
}
