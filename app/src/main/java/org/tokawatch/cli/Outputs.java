package org.tokawatch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.LabelFile;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.format.TableFormat;
import org.tokawatch.format.TableSource;

/** Keeps a command from writing over what it reads. */
final class Outputs {
  private Outputs() {}

  /** An input may be a folder, and then stands for the tables that would be read from it. */
  static void check(Path output, List<Path> inputs) {
    if (Files.exists(output)) {
      for (Path input : inputs) {
        if (TableSource.tablesIn(input).stream()
            .anyMatch(
                file ->
                    same(file, output) && (file.equals(input) || TableSource.holdsShots(file)))) {
          throw new BadInputException(
              output + " is one of the inputs, and would be lost. Give another --out.");
        }
      }
    }
    AtomicFile.requireWritable(output);
    if (Files.exists(output)
        && TableFormat.of(output).isPresent()
        && (LabelFile.isOne(output) || StateLabelFile.isOne(output))) {
      StateLabelFile.requireReplaceable(output);
    }
  }

  private static boolean same(Path a, Path b) {
    try {
      return Files.exists(a) && Files.isSameFile(a, b);
    } catch (IOException e) {
      throw BadInputException.cannot("read", a, e);
    }
  }
}
