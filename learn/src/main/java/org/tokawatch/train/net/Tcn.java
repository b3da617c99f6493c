package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.net.Layer;

/**
 * A temporal convolutional network (Bai et al., 2018): residual blocks of two causal convolutions,
 * whose dilation doubles from block to block.
 */
public record Tcn(int hidden, int kernel, int blocks, double dropout, Schedule schedule)
    implements NetworkTrainer {
  public Tcn {
    BadInputException.requireRange("hidden", hidden, 1, 1024);
    BadInputException.requireRange("kernel", kernel, 2, 15);
    BadInputException.requireRange("blocks", blocks, 1, 8);
    BadInputException.requireRange("dropout", dropout, 0, 0.9);
  }

  public static Tcn defaults() {
    return new Tcn(32, 3, 3, 0.1, Schedule.defaults());
  }

  @Override
  public String family() {
    return "tcn";
  }

  @Override
  public int memory() {
    return 2 * (kernel - 1) * ((1 << blocks) - 1);
  }

  @Override
  public List<Layer> hiddenLayers() {
    Layer drop = new Layer.Dropout(dropout);
    List<Layer> all = new ArrayList<>(List.of(new Layer.Dense(hidden, false)));
    for (int block = 0; block < blocks; block++) {
      Layer convolution = new Layer.Convolution(hidden, kernel, 1 << block, true);
      all.add(new Layer.Residual(List.of(convolution, drop, convolution, drop)));
    }
    return all;
  }
}
