package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.net.Layer;

/**
 * Two convolutions, bidirectional LSTMs and attention pooling, as in the Columbia four-state
 * classifier. It reads a window that ends at the present tick, so it is live.
 *
 * @param channels of the second convolution; the first has half as many
 */
public record CnnBilstm(
    int channels, int hidden, int layers, int window, double dropout, Schedule schedule)
    implements NetworkTrainer {
  public CnnBilstm {
    BadInputException.requireRange("channels", channels, 2, 1024);
    BadInputException.requireRange("hidden", hidden, 1, 1024);
    BadInputException.requireRange("layers", layers, 1, 8);
    BadInputException.requireRange("window", window, 1, 2000);
    BadInputException.requireRange("dropout", dropout, 0, 0.9);
  }

  public static CnnBilstm defaults() {
    return new CnnBilstm(32, 16, 1, 16, 0.1, Schedule.defaults());
  }

  @Override
  public String family() {
    return "cnn-bilstm";
  }

  @Override
  public int slidingWindow() {
    return window;
  }

  @Override
  public List<Layer> hiddenLayers() {
    List<Layer> all =
        new ArrayList<>(
            List.of(
                new Layer.Convolution(channels / 2, 5, 1, false),
                new Layer.Convolution(channels, 3, 1, false)));
    all.addAll(Collections.nCopies(layers, new Layer.Lstm(hidden, true)));
    all.addAll(List.of(new Layer.AttentionPool(), new Layer.Dropout(dropout)));
    return all;
  }
}
