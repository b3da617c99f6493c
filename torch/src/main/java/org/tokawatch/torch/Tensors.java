package org.tokawatch.torch;

import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.pytorch.BoolOptional;
import org.bytedeco.pytorch.Device;
import org.bytedeco.pytorch.Generator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;

/** Moves floats to and from the GPU, or libtorch's CPU. What it makes lasts as its scope does. */
record Tensors(boolean gpu) {
  /** The arrays end to end in the host's memory, from where the GPU can copy them unattended. */
  Tensor stage(float[]... parts) {
    long size = Arrays.stream(parts).mapToLong(part -> part.length).sum();
    TensorOptions options =
        new TensorOptions(torch.ScalarType.Float).pinned_memory(new BoolOptional(gpu));
    Tensor staged = torch.empty(new long[] {size}, options, null);
    FloatPointer next = staged.data_ptr_float();
    for (float[] part : parts) {
      next.put(part).position(next.position() + part.length);
    }
    return staged;
  }

  /** The arrays end to end on the device. */
  Tensor upload(float[]... parts) {
    return stage(parts).to(device(), torch.ScalarType.Float);
  }

  static float[] download(Tensor tensor) {
    Tensor local = tensor.cpu().contiguous();
    float[] values = new float[Math.toIntExact(local.numel())];
    local.data_ptr_float().get(values);
    return values;
  }

  /** A source of its own, so that fits that run side by side do not disturb each other. */
  Generator random(long seed) {
    Generator random = torch.globalContext().defaultGenerator(device()).clone();
    random.set_current_seed(seed);
    return random;
  }

  private Device device() {
    return new Device(gpu ? "cuda:0" : "cpu");
  }
}
