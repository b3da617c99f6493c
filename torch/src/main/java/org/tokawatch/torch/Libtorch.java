package org.tokawatch.torch;

import org.bytedeco.pytorch.global.torch;
import org.tokawatch.base.BadInputException;
import org.tokawatch.train.Device;
import org.tokawatch.train.net.Learners;

/** Gives the learners that run in libtorch. */
public final class Libtorch implements Learners.Provider {
  /** For {@link java.util.ServiceLoader}. */
  public Libtorch() {}

  @Override
  public Learners apply(Device device) {
    NativeLibraries.load(device);
    if (device == Device.CUDA && !torch.hasCUDA()) {
      throw new BadInputException(
          "The device cuda needs an NVIDIA GPU and a PyTorch built for CUDA, and libtorch finds no GPU. Check nvidia-smi and torch.cuda.is_available(), or leave out --device.");
    }
    return (course, _) -> new TorchLearner(course, device == Device.CUDA);
  }
}
