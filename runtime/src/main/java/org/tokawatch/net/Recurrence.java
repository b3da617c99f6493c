package org.tokawatch.net;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.tokawatch.kernel.Exponentials;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.Matrices;

/**
 * One direction of an LSTM.
 *
 * @param gates input, forget, candidate and output. They come holding the input's part, and are
 *     left holding their activations. A tanh is kept as the logistic of twice its argument.
 * @param column where the states go in the rows of the output
 * @param cells the memory
 * @param squashed the logistic of twice the memory
 */
public record Recurrence(
    Tensor gates,
    Tensor out,
    int column,
    WeightBlock matrix,
    boolean reversed,
    Tensor cells,
    Tensor squashed)
    implements Operation {
  @Override
  public void forward(float[] weights, long start, int steps) {
    int width = cells.stride();

    for (int i = 0; i < steps; i++) {
      int step = reversed ? steps - 1 - i : i;
      // A stream has one row, which holds the last state until it is overwritten.
      int before = i == 0 ? step : reversed ? step + 1 : step - 1;
      if (start + i == 0) {
        Arrays.fill(cells.values(), cells.at(step, 0), cells.at(step + 1, 0), 0);
      } else {
        Matrices.multiplyAdd(
            gates.batch(),
            4 * width,
            cells.width(),
            out.values(),
            out.at(before, 0) + column,
            out.stride(),
            1,
            weights,
            matrix.offset(),
            4 * width,
            gates.values(),
            gates.at(step, 0),
            4 * width);
      }
      activate(gates.values(), gates.at(step, 0), gates.at(step + 1, 0), width);
      for (int sequence = 0; sequence < gates.batch(); sequence++) {
        remember(gates.at(step, sequence), cells.at(before, sequence), cells.at(step, sequence));
      }
      System.arraycopy(
          cells.values(),
          cells.at(step, 0),
          squashed.values(),
          cells.at(step, 0),
          cells.batch() * width);
      Exponentials.logistic(2, squashed.values(), cells.at(step, 0), cells.batch() * width);
      for (int sequence = 0; sequence < gates.batch(); sequence++) {
        emit(
            gates.at(step, sequence) + 3 * width,
            cells.at(step, sequence),
            out.at(step, sequence) + column);
      }
    }
  }

  private static void activate(float[] gates, int from, int to, int width) {
    for (int row = from; row < to; row += 4 * width) {
      Floats.addScaled(1, gates, row + 2 * width, gates, row + 2 * width, width);
    }
    Exponentials.logistic(1, gates, from, to - from);
  }

  private void remember(int at, int before, int now) {
    float[] gate = gates.values();
    float[] memory = cells.values();
    int width = cells.stride();
    for (int i = 0; i < width; i += Lanes.WIDTH) {
      FloatVector half = fromArray(FLOATS, gate, at + 2 * width + i);
      FloatVector added =
          fromArray(FLOATS, gate, at + i).mul(half.add(half).sub(broadcast(FLOATS, 1f)));
      fromArray(FLOATS, gate, at + width + i)
          .fma(fromArray(FLOATS, memory, before + i), added)
          .intoArray(memory, now + i);
    }
  }

  private void emit(int outputGate, int cell, int to) {
    for (int i = 0; i < cells.stride(); i += Lanes.WIDTH) {
      FloatVector half = fromArray(FLOATS, squashed.values(), cell + i);
      fromArray(FLOATS, gates.values(), outputGate + i)
          .mul(half.add(half).sub(broadcast(FLOATS, 1f)))
          .intoArray(out.values(), to + i);
    }
  }
}
