package org.tokawatch.train.net;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import java.util.Arrays;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;
import org.tokawatch.net.Attend;

/**
 * The backward pass of attention. The gradients of keys and values are gathered with the steps
 * along their rows, which makes the products wide.
 */
final class AttendGradient implements Backward.Step {
  private final Attend layer;
  private final float[] out;
  private final float[] in;
  private final int size;
  private final int slots;
  private final float[] values; // [channel of the head][step]
  private final float[] ofValues;
  private final float[] ofKeys;
  private final float[] ofScores; // [query][reach]

  AttendGradient(Attend layer, float[] out, float[] in) {
    this.layer = layer;
    this.out = out;
    this.in = in;
    size = layer.headSize();
    slots = layer.slots();
    values = new float[size * slots];
    ofValues = new float[size * slots];
    ofKeys = new float[size * slots];
    ofScores = new float[Attend.QUERIES * layer.reach()];
  }

  @Override
  public void run(Backward.Pass pass) {
    int width = layer.out().stride();
    int stride = layer.in().at(1, 0);
    for (int sequence = 0; sequence < layer.in().batch(); sequence++) {
      for (int head = 0; head < width / size; head++) {
        int queries = layer.in().at(0, sequence) + head * size;
        Matrices.transpose(
            pass.steps(),
            size,
            1,
            layer.in().values(),
            queries + 2 * width,
            stride,
            values,
            0,
            slots);
        Arrays.fill(ofValues, 0);
        Arrays.fill(ofKeys, 0);
        for (int step = 0; step < pass.steps(); step += Attend.QUERIES) {
          block(sequence, head, step, Math.min(Attend.QUERIES, pass.steps() - step));
        }
        Matrices.transpose(size, pass.steps(), 1, ofKeys, 0, slots, in, queries + width, stride);
        Matrices.transpose(
            size, pass.steps(), 1, ofValues, 0, slots, in, queries + 2 * width, stride);
      }
    }
  }

  private void block(int sequence, int head, int step, int queries) {
    int reach = layer.reach();
    int first = step - layer.lookBack(step);
    int keys = step + queries - first;
    int columns = Lanes.roundUp(keys, Lanes.WIDTH);
    int row = layer.row(sequence, head, step);
    int outAt = layer.out().at(step, sequence) + head * size;
    int outRow = layer.out().at(1, 0);
    int inAt = layer.in().at(step, sequence) + head * size;
    int inRow = layer.in().at(1, 0);
    for (int query = 0; query < queries; query++) {
      int at = outAt + query * outRow;
      Floats.scale(layer.inverseSums()[row + query], out, at, size); // the shares are not divided
      Arrays.fill(
          ofScores,
          query * reach,
          query * reach + columns,
          -Floats.dot(out, at, layer.out().values(), at, size));
    }
    Matrices.multiplyAdd(
        size,
        columns,
        queries,
        out,
        outAt,
        1,
        outRow,
        layer.shares(),
        row * reach,
        reach,
        ofValues,
        first,
        slots);
    Matrices.multiplyAdd(
        queries, columns, size, out, outAt, outRow, 1, values, first, slots, ofScores, 0, reach);
    for (int query = 0; query < queries; query++) {
      throughSoftmax(query * reach, (row + query) * reach, columns, layer.scale());
    }
    float[] projected = layer.in().values();
    int keysAt = layer.in().at(first, sequence) + layer.out().stride() + head * size;
    Matrices.multiplyAdd(
        size, columns, queries, projected, inAt, 1, inRow, ofScores, 0, reach, ofKeys, first,
        slots);
    Matrices.multiplyAdd(
        queries, size, keys, ofScores, 0, reach, 1, projected, keysAt, inRow, in, inAt, inRow);
  }

  private void throughSoftmax(int at, int shares, int count, float scale) {
    for (int i = 0; i < count; i += Lanes.WIDTH) {
      fromArray(FLOATS, ofScores, at + i)
          .mul(fromArray(FLOATS, layer.shares(), shares + i))
          .mul(broadcast(FLOATS, scale))
          .intoArray(ofScores, at + i);
    }
  }
}
