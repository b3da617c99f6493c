package org.tokawatch.train.net;

import java.util.List;
import org.tokawatch.net.Layer;

/**
 * A dense layer that condenses the features, and an LSTM that answers at every tick of a shot.
 *
 * @param looksAhead whether a second LSTM runs backwards from the end of the shot (Graves and
 *     Schmidhuber, 2005)
 */
public record ShotLstm(int hidden, boolean looksAhead, Schedule schedule)
    implements NetworkTrainer {
  private static final int CONDENSED = 32;

  @Override
  public String family() {
    return looksAhead ? "bilstm" : "lstm";
  }

  @Override
  public List<Layer> hiddenLayers() {
    return List.of(
        new Layer.Dense(CONDENSED, true),
        new Layer.Lstm(hidden, looksAhead),
        new Layer.Dropout(0.1));
  }
}
