package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.net.Layer;

/**
 * Long short-term memory (Hochreiter and Schmidhuber, 1997).
 *
 * @param window 0 to carry the state through the shot; otherwise it is many-to-one over this many
 *     ticks
 */
public record Lstm(int hidden, int layers, int window, double dropout, Schedule schedule)
    implements NetworkTrainer {
  public Lstm {
    BadInputException.requireRange("hidden", hidden, 1, 1024);
    BadInputException.requireRange("layers", layers, 1, 8);
    BadInputException.requireRange("window", window, 0, 2000);
    BadInputException.requireRange("dropout", dropout, 0, 0.9);
  }

  public static Lstm defaults() {
    return new Lstm(32, 2, 0, 0.1, Schedule.defaults());
  }

  @Override
  public String family() {
    return "lstm";
  }

  @Override
  public int slidingWindow() {
    return window;
  }

  @Override
  public List<Layer> hiddenLayers() {
    List<Layer> all = new ArrayList<>();
    for (int layer = 0; layer < layers; layer++) {
      all.add(new Layer.Lstm(hidden, false));
      if (window > 0 && layer == layers - 1) {
        all.add(new Layer.LastStep());
      }
      all.add(new Layer.Dropout(dropout));
    }
    return all;
  }
}
