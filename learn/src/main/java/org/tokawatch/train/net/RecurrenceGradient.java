package org.tokawatch.train.net;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;
import org.tokawatch.net.Recurrence;
import org.tokawatch.net.Tensor;

/**
 * Backpropagation through time for one direction of an LSTM. The gates' gradient replaces the
 * gates.
 */
final class RecurrenceGradient implements Backward.Step {
  private final Recurrence layer;
  private final float[] out;
  private final float[] gates;
  private final int width;
  private final float[] memory; // [sequence][width]: the gradient of the cells
  private final float[] none;

  RecurrenceGradient(Recurrence layer, float[] out, float[] gates) {
    this.layer = layer;
    this.out = out;
    this.gates = gates;
    width = layer.cells().stride();
    memory = new float[layer.cells().batch() * width];
    none = new float[width];
  }

  @Override
  public void run(Backward.Pass pass) {
    Tensor states = layer.out();
    Tensor cells = layer.cells();
    int batch = cells.batch();
    Arrays.fill(memory, 0);
    for (int i = pass.steps() - 1; i >= 0; i--) {
      int step = layer.reversed() ? pass.steps() - 1 - i : i;
      int before = layer.reversed() ? step + 1 : step - 1;
      for (int sequence = 0; sequence < batch; sequence++) {
        int at = layer.gates().at(step, sequence);
        throughOutput(
            at + 3 * width,
            cells.at(step, sequence),
            states.at(step, sequence) + layer.column(),
            sequence * width);
        throughMemory(
            at,
            i == 0 ? none : cells.values(),
            i == 0 ? 0 : cells.at(before, sequence),
            sequence * width);
      }
      if (i > 0) {
        Matrices.multiplyAdd(
            batch,
            width,
            layer.gates().depth(),
            gates,
            layer.gates().at(step, 0),
            4 * width,
            1,
            pass.transposed(),
            layer.matrix().offset(),
            width,
            out,
            states.at(before, 0) + layer.column(),
            states.stride());
      }
    }
    Matrices.multiplyAdd(
        Lanes.roundUp(cells.width(), 4),
        4 * width,
        (pass.steps() - 1) * batch,
        states.values(),
        states.at(layer.reversed() ? 1 : 0, 0) + layer.column(),
        1,
        states.stride(),
        gates,
        layer.gates().at(layer.reversed() ? 0 : 1, 0),
        4 * width,
        pass.gradient(),
        layer.matrix().offset(),
        4 * width);
  }

  private void throughOutput(int gate, int cell, int state, int carried) {
    FloatVector one = broadcast(FLOATS, 1f);
    for (int i = 0; i < width; i += Lanes.WIDTH) {
      FloatVector half = fromArray(FLOATS, layer.squashed().values(), cell + i);
      FloatVector squashed = half.add(half).sub(one);
      FloatVector open = fromArray(FLOATS, gates, gate + i);
      FloatVector passed = fromArray(FLOATS, out, state + i).mul(open);
      passed.mul(squashed).mul(one.sub(open)).intoArray(gates, gate + i);
      passed
          .fma(one.sub(squashed.mul(squashed)), fromArray(FLOATS, memory, carried + i))
          .intoArray(memory, carried + i);
    }
  }

  private void throughMemory(int at, float[] earlier, int earlierAt, int carried) {
    FloatVector one = broadcast(FLOATS, 1f);
    for (int i = 0; i < width; i += Lanes.WIDTH) {
      FloatVector cell = fromArray(FLOATS, memory, carried + i);
      FloatVector input = fromArray(FLOATS, gates, at + i);
      FloatVector forget = fromArray(FLOATS, gates, at + width + i);
      FloatVector half = fromArray(FLOATS, gates, at + 2 * width + i);
      FloatVector candidate = half.add(half).sub(one);
      FloatVector admitted = cell.mul(input);
      FloatVector kept = cell.mul(forget);
      admitted.mul(candidate).mul(one.sub(input)).intoArray(gates, at + i);
      kept.mul(fromArray(FLOATS, earlier, earlierAt + i))
          .mul(one.sub(forget))
          .intoArray(gates, at + width + i);
      admitted.mul(one.sub(candidate.mul(candidate))).intoArray(gates, at + 2 * width + i);
      // A fading gradient is rounded to zero before it gets subnormal, which is slow.
      FloatVector tiny = broadcast(FLOATS, 1e-15f);
      kept.add(tiny).sub(tiny).intoArray(memory, carried + i);
    }
  }
}
