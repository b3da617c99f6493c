package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Matrices;
import org.tokawatch.net.Affine;
import org.tokawatch.net.Attend;
import org.tokawatch.net.Drop;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Last;
import org.tokawatch.net.Normalise;
import org.tokawatch.net.Operation;
import org.tokawatch.net.Pool;
import org.tokawatch.net.Recurrence;
import org.tokawatch.net.Sum;
import org.tokawatch.net.Taps;
import org.tokawatch.net.Tensor;
import org.tokawatch.net.WeightBlock;

/**
 * The gradient of a graph's weights, given that of its output. Each operation adds to the gradients
 * of its inputs, last operation first. It is for one thread.
 */
final class Backward {
  /**
   * The weights, the same with each matrix transposed, and the sum that their gradient is added to.
   */
  record Pass(float[] weights, float[] transposed, float[] gradient, int steps) {}

  @FunctionalInterface
  interface Step {
    void run(Pass pass);
  }

  private final IdentityHashMap<Tensor, float[]> gradients = new IdentityHashMap<>();
  private final Set<Tensor> constants = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Step> steps = new ArrayList<>();
  private final float[] output;

  Backward(Graph graph) {
    output = new float[graph.output().values().length];
    gradients.put(graph.output(), output);
    constants.add(graph.input());
    for (Operation operation : graph.operations()) {
      if (operation instanceof Taps taps && constants.contains(taps.in())) {
        constants.add(taps.out());
      }
    }
    for (Operation operation : List.of(graph.operations()).reversed()) {
      steps.add(step(operation));
    }
  }

  /** To be filled before a pass, which may change it. */
  float[] output() {
    return output;
  }

  void run(Pass pass) {
    for (Step step : steps) {
      step.run(pass);
    }
  }

  /** Fills the transposed copy of the weights that a pass needs. */
  static void transpose(List<WeightBlock> blocks, float[] weights, float[] transposed) {
    for (WeightBlock block : blocks) {
      Matrices.transpose(
          block.height(),
          block.stride(),
          1,
          weights,
          block.offset(),
          block.stride(),
          transposed,
          block.offset(),
          block.height());
    }
  }

  private Step step(Operation operation) {
    return switch (operation) {
      case Affine affine ->
          new AffineGradient(
              affine, of(affine.out()), constants.contains(affine.in()) ? null : of(affine.in()));
      case Recurrence lstm ->
          new RecurrenceGradient(lstm, of(lstm.out()), overwritten(lstm.gates()));
      case Normalise norm -> new NormaliseGradient(norm, of(norm.out()), of(norm.in()));
      case Attend attend -> new AttendGradient(attend, of(attend.out()), of(attend.in()));
      case Taps taps ->
          constants.contains(taps.out()) ? _ -> {} : taps(taps, of(taps.out()), of(taps.in()));
      case Pool pool -> pool(pool, of(pool.out()), of(pool.in()), of(pool.scores()));
      case Last last -> {
        float[] out = of(last.out());
        float[] in = of(last.in());
        yield pass -> Floats.addScaled(1, out, 0, in, last.in().at(pass.steps - 1, 0), out.length);
      }
      case Drop drop -> {
        float[] out = of(drop.out());
        float[] in = of(drop.in());
        yield pass -> drop.addKept(out, in, pass.steps);
      }
      case Sum sum -> {
        float[] out = of(sum.out());
        float[] in = of(sum.in());
        gradients.put(sum.branch(), out); // nothing else reads the branch, so it can have this one
        yield pass ->
            Floats.addScaled(1, out, 0, in, 0, sum.in().rows(pass.steps) * sum.in().stride());
      }
    };
  }

  /** A tensor's gradient, which is cleared before the first operation that adds to it. */
  private float[] of(Tensor tensor) {
    return gradients.computeIfAbsent(
        tensor,
        _ -> {
          float[] gradient = new float[tensor.values().length];
          steps.add(pass -> Arrays.fill(gradient, 0, tensor.rows(pass.steps) * tensor.stride(), 0));
          return gradient;
        });
  }

  /** A gradient that takes the place of the values, as they are not needed again. */
  private float[] overwritten(Tensor tensor) {
    gradients.put(tensor, tensor.values());
    return tensor.values();
  }

  private static Step taps(Taps taps, float[] out, float[] in) {
    int width = taps.in().stride();
    return pass -> {
      for (int tap = 0; tap < taps.lags().length; tap++) {
        int shift = taps.lags()[tap] * taps.in().batch();
        int rows = taps.in().rows(pass.steps);
        for (int row = Math.max(0, shift); row < Math.min(rows, rows + shift); row++) {
          Floats.addScaled(
              1, out, row * taps.out().stride() + tap * width, in, (row - shift) * width, width);
        }
      }
    };
  }

  private static Step pool(Pool pool, float[] out, float[] in, float[] scores) {
    int width = pool.in().stride();
    return pass -> {
      for (int sequence = 0; sequence < pool.in().batch(); sequence++) {
        int pooled = sequence * width;
        float mean = Floats.dot(out, pooled, pool.out().values(), pooled, width);
        for (int step = 0; step < pass.steps; step++) {
          int at = pool.in().at(step, sequence);
          float share = pool.shares()[sequence][step];
          scores[pool.scores().at(step, sequence)] +=
              share * (Floats.dot(out, pooled, pool.in().values(), at, width) - mean);
          Floats.addScaled(share, out, pooled, in, at, width);
        }
      }
    };
  }
}
