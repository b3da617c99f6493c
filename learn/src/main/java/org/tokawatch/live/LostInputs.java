package org.tokawatch.live;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.tokawatch.feature.Input;

/** Tells of inputs whose values stop during a plasma, which the model then does without. */
final class LostInputs {
  private final List<Input> inputs;
  private final Consumer<String> remarks;
  private final double[] heldUntil;
  private final boolean[] told;
  private long count;

  LostInputs(List<Input> inputs, Consumer<String> remarks) {
    this.inputs = inputs;
    this.remarks = remarks;
    heldUntil = new double[inputs.size()];
    told = new boolean[inputs.size()];
    reset();
  }

  void reset() {
    Arrays.fill(heldUntil, Double.POSITIVE_INFINITY);
  }

  long count() {
    return count;
  }

  /** Each loss is counted, and an input's first is told. */
  void take(FeedColumns.Sample sample, boolean watching) {
    for (int i = 0; i < heldUntil.length; i++) {
      Input input = inputs.get(i);
      if (!Float.isNaN(input.clean(sample.values()[i]))) {
        heldUntil[i] = sample.time() + input.hold();
      } else if (watching && sample.time() > heldUntil[i]) {
        heldUntil[i] = Double.POSITIVE_INFINITY;
        count++;
        if (!told[i]) {
          remarks.accept(
              "'%s' is lost at %s s of shot %s. The model goes on without it."
                  .formatted(input.name(), sample.time(), sample.shot()));
        }
        told[i] = true;
      }
    }
  }
}
