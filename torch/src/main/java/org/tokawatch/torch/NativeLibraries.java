package org.tokawatch.torch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.pytorch.Context;
import org.bytedeco.pytorch.global.torch;
import org.tokawatch.base.BadInputException;
import org.tokawatch.train.Device;

/**
 * Loads libtorch, from its jars or from an installed PyTorch, and sets it up. A process holds one.
 */
final class NativeLibraries {
  private static boolean loaded;

  private NativeLibraries() {}

  static synchronized void load(Device device) {
    if (loaded) {
      return;
    }
    // JavaCPP would count the whole process against the heap's limit, and at every allocation.
    System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    try {
      Optional<Path> installed = InstalledPyTorch.libraries(device);
      if (installed.isPresent()) {
        loadFrom(installed.get());
      }
      configure(torch.globalContext());
    } catch (IOException | LinkageError e) {
      throw new BadInputException(
          "libtorch cannot be loaded (%s). It needs Linux on x86-64 with glibc 2.35 or later. See docs/gpu.md."
              .formatted(e.getMessage()),
          e);
    }
    loaded = true;
  }

  /** The glue finds libtorch by name among the libraries that are already loaded. */
  private static void loadFrom(Path folder) throws IOException {
    System.setProperty("org.bytedeco.javacpp.loadLibraries", "false");
    for (String library : List.of("libtorch_global_deps.so", "libtorch.so")) {
      System.load(folder.resolve(library).toString());
    }
    for (String glue :
        List.of("javacpp/linux-x86_64/libjnijavacpp.so", "pytorch/linux-x86_64/libjnitorch.so")) {
      File file = Loader.cacheResource(NativeLibraries.class, "/org/bytedeco/" + glue);
      if (file == null) {
        throw new IOException(glue + " is not on the class path");
      }
      System.load(file.getPath());
    }
  }

  private static void configure(Context context) {
    // Sums on several threads would depend on how many there are.
    torch.set_num_threads(1);
    // TF32 rounds products to ten bits, and the control loop does not.
    context.setAllowTF32CuDNN(false);
    context.setAllowTF32CuBLAS(false);
  }
}
