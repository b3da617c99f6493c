package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.net.Layer;

/**
 * An embedding and encoder layers (Vaswani et al., 2017), each of which attends to the last {@code
 * window} ticks. The feed-forward part is twice as wide as the rest.
 */
public record Transformer(
    int hidden, int heads, int layers, int window, double dropout, Schedule schedule)
    implements NetworkTrainer {
  public Transformer {
    BadInputException.requireRange("hidden", hidden, 16, 1024);
    BadInputException.requireRange("heads", heads, 1, 64);
    BadInputException.requireRange("layers", layers, 1, 8);
    BadInputException.requireRange("window", window, 1, 2000);
    BadInputException.requireRange("dropout", dropout, 0, 0.9);
  }

  public static Transformer defaults() {
    return new Transformer(32, 2, 2, 80, 0.1, Schedule.defaults());
  }

  @Override
  public String family() {
    return "transformer";
  }

  @Override
  public int memory() {
    return layers * (window - 1);
  }

  @Override
  public List<Layer> hiddenLayers() {
    if (hidden % (16 * heads) != 0) {
      throw new BadInputException(
          "hidden is %d, and must be a multiple of 16 times heads (%d). Set hidden=%d."
              .formatted(hidden, heads, 16 * heads));
    }
    Layer drop = new Layer.Dropout(dropout);
    List<Layer> all = new ArrayList<>(List.of(new Layer.Dense(hidden, false)));
    for (int layer = 0; layer < layers; layer++) {
      all.add(new Layer.Residual(List.of(new Layer.Attention(heads, window), drop)));
      all.add(new Layer.Norm());
      all.add(
          new Layer.Residual(
              List.of(new Layer.Dense(2 * hidden, true), new Layer.Dense(hidden, false), drop)));
      all.add(new Layer.Norm());
    }
    return all;
  }
}
