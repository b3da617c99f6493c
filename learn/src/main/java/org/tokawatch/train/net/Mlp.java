package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.net.Layer;
import org.tokawatch.train.FeatureSet;

/** A multilayer perceptron: dense layers on the features of the present tick alone. */
public record Mlp(int hidden, int layers, double dropout, Schedule schedule)
    implements NetworkTrainer {
  public Mlp {
    BadInputException.requireRange("hidden", hidden, 1, 1024);
    BadInputException.requireRange("layers", layers, 1, 8);
    BadInputException.requireRange("dropout", dropout, 0, 0.9);
  }

  public static Mlp defaults() {
    return new Mlp(32, 2, 0, Schedule.defaults());
  }

  @Override
  public String family() {
    return "mlp";
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.BROAD;
  }

  @Override
  public int slidingWindow() {
    return 1;
  }

  @Override
  public List<Layer> hiddenLayers() {
    List<Layer> all = new ArrayList<>();
    for (int layer = 0; layer < layers; layer++) {
      all.add(new Layer.Dense(hidden, true));
      all.add(new Layer.Dropout(dropout));
    }
    return all;
  }

  /** It has no memory to steady it. */
  @Override
  public boolean isJumpy() {
    return true;
  }
}
