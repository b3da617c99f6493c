package org.tokawatch.train.net;

import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.model.Model;
import org.tokawatch.net.Layer;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Settings;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/** A family of neural networks. */
public interface NetworkTrainer extends Trainer {
  /** The layers before the output. */
  List<Layer> hiddenLayers();

  Schedule schedule();

  /** The ticks that it is run afresh on at each tick; 0 if it carries its state. */
  default int slidingWindow() {
    return 0;
  }

  /** Whether it reads later ticks too, and so suits only an offline classifier. */
  default boolean looksAhead() {
    return false;
  }

  /** For one that carries its state, how many earlier ticks can affect an output. */
  default int memory() {
    return Integer.MAX_VALUE;
  }

  @Override
  default FeatureSet features() {
    return FeatureSet.COMPACT;
  }

  /** The hidden layers, and a dense one that gives so many log-odds. */
  default List<Layer> layers(int outputs) {
    return Stream.concat(hiddenLayers().stream(), Stream.of(new Layer.Dense(outputs, false)))
        .toList();
  }

  @Override
  default Model fit(TrainingSet set) {
    return new NetworkFit(this, set, 1).run();
  }

  @Override
  default Model fitClasses(TrainingSet set) {
    return new NetworkFit(this, set, set.target().classes()).run();
  }

  @Override
  default boolean fitsNetworks() {
    return true;
  }

  @Override
  default Trainer forStates() {
    return Settings.change(Settings.change(this, "balance", "0"), "updates", "1000");
  }

  /** A network has the past in view, and smoothing would only delay it. */
  @Override
  default boolean isJumpy() {
    return false;
  }
}
