package org.tokawatch.torch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.train.Device;

/** The user's PyTorch, whose libtorch was built for their GPU and comes with CUDA's libraries. */
final class InstalledPyTorch {
  private static final String VARIABLE = "TOKAWATCH_PYTORCH";

  /** JavaCPP's glue is compiled against the first, and has been run with both. */
  private static final List<String> VERSIONS = List.of("2.10", "2.11");

  private static final String REMEDY =
      "Install it with 'pip install torch==2.11.0', or set %s to its folder, or leave out --device."
          .formatted(VARIABLE);

  /** It does not import torch, which takes seconds, nor look in the working folder. */
  private static final String WHERE =
      "import sys, importlib.util as u; sys.path[:] = filter(None, sys.path); print(u.find_spec('torch').origin)";

  private InstalledPyTorch() {}

  /** The folder of its libraries; empty where the libtorch in the module's jars will do. */
  static Optional<Path> libraries(Device device) throws IOException {
    String given = System.getenv().getOrDefault(VARIABLE, "");
    if (given.isEmpty() && device != Device.CUDA) {
      return Optional.empty();
    }
    return Optional.of(librariesIn(given.isEmpty() ? askPython() : Path.of(given)));
  }

  static Path librariesIn(Path folder) throws IOException {
    Path version = folder.resolve("version.py");
    String text = Files.isRegularFile(version) ? Files.readString(version) : "";
    if (VERSIONS.stream().noneMatch(known -> text.contains("__version__ = '" + known + "."))) {
      throw refusal(folder + " holds " + (text.isEmpty() ? "none" : "another version"));
    }
    return folder.toAbsolutePath().resolve("lib");
  }

  private static Path askPython() {
    try {
      Process python =
          new ProcessBuilder("python3", "-c", WHERE)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String file = new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return Optional.ofNullable(Path.of(file.strip()).getParent())
          .orElseThrow(() -> refusal("python3 has none"));
    } catch (IOException _) {
      throw refusal("there is no python3");
    }
  }

  private static BadInputException refusal(String finding) {
    return new BadInputException(
        "Training on a GPU needs an NVIDIA GPU and PyTorch %s, and %s. %s"
            .formatted(String.join(" or ", VERSIONS), finding, REMEDY));
  }
}
