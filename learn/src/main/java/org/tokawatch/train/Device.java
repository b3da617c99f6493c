package org.tokawatch.train;

import java.util.List;
import java.util.Map;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/** Where networks are trained. The predictor that comes of it runs anywhere. */
public enum Device {
  /** Our own kernels. */
  CPU,
  /** An NVIDIA GPU, through the optional module on libtorch. */
  CUDA,
  /** The code of {@link #CUDA} on one core, for testing it without a GPU. */
  TORCH_CPU;

  /** Refuses a device that none of these families would use. */
  public void requireUseBy(List<Trainer> trainers) {
    if (this != CPU && trainers.stream().noneMatch(Trainer::fitsNetworks)) {
      throw new BadInputException(
          "The device %s trains only networks, and not %s. Leave out --device, or choose a network, such as lstm or tcn."
              .formatted(this, Text.some(trainers.stream().map(Trainer::family).toList())));
    }
  }

  /** What a predictor's settings say of it: nothing, unless libtorch had a part in the fit. */
  Map<String, String> recordedFor(Trainer trainer) {
    return this != CPU && trainer.fitsNetworks() ? Map.of("device", toString()) : Map.of();
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return Text.typed(this);
  }
}
