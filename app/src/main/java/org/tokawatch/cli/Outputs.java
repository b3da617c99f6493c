package org.tokawatch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tokawatch.arrays.ArrayFiles;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.DataSet;
import org.tokawatch.format.LabelFile;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.format.TableFormat;

/** Keeps a command from writing over what it reads. */
final class Outputs {
  private Outputs() {}

  /** An input may be a folder, and then stands for the tables that would be read from it. */
  static void check(Path output, List<Path> inputs) {
    if (Files.exists(output)) {
      for (Path input : inputs) {
        DataSet.filesIn(input).forEach(file -> requireOther(output, file));
      }
    }
    if (inputs.stream()
        .anyMatch(
            input ->
                Files.isDirectory(input)
                    && ArrayFiles.isOne(input)
                    && output
                        .toAbsolutePath()
                        .normalize()
                        .startsWith(input.toAbsolutePath().normalize()))) {
      throw new BadInputException(
          output + " is inside a Zarr store that is read. Give another --out.");
    }
    AtomicFile.requireWritable(output);
    if (Files.exists(output)
        && TableFormat.of(output).isPresent()
        && (LabelFile.isOne(output) || StateLabelFile.isOne(output))) {
      StateLabelFile.requireReplaceable(output);
    }
  }

  static void requireOther(Path output, Path input) {
    if (same(input, output)) {
      throw new BadInputException(
          output + " is one of the inputs, and would be lost. Give another --out.");
    }
  }

  static boolean same(Path a, Path b) {
    try {
      return Files.exists(a) && Files.exists(b) && Files.isSameFile(a, b);
    } catch (IOException e) {
      throw BadInputException.cannot("read", a, e);
    }
  }
}
