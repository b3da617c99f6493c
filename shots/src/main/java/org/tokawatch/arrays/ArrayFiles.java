package org.tokawatch.arrays;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/** Opens files of arrays. Whatever a library throws at a damaged one becomes one message. */
public final class ArrayFiles {
  private static final Set<String> EXTENSIONS =
      Set.of("nc", "nc4", "cdf", "h5", "hdf5", "hdf", "mat", "npz");

  private ArrayFiles() {}

  /** Reads a file's arrays, while it is open. */
  @FunctionalInterface
  public interface Visitor {
    void visit(ArrayGroup root, ReadLimits limits);
  }

  public static boolean isOne(Path path) {
    return Files.isDirectory(path)
        ? ZarrArrays.isGroup(path)
        : EXTENSIONS.contains(Text.extension(path));
  }

  /** The extensions are used loosely, so the first bytes settle the format. */
  public static void visit(Path path, Visitor visitor) {
    try {
      if (Files.isDirectory(path)) {
        ZarrArrays.visit(path, visitor);
        return;
      }
      ReadLimits limits = new ReadLimits(Files.size(path));
      Consumer<ArrayGroup> use = root -> visitor.visit(root, limits);
      String start;
      try (InputStream bytes = Files.newInputStream(path)) {
        start = new String(bytes.readNBytes(10), StandardCharsets.ISO_8859_1);
      }
      if (start.startsWith("CDF")) {
        ClassicArrays.visit(path, use);
      } else if (start.startsWith("PK")) {
        NumpyArrays.visit(path, limits, use);
      } else if (start.startsWith("MATLAB 5")) {
        MatlabArrays.visit(path, limits, use);
      } else {
        HdfArrays.visit(path, limits, use);
      }
    } catch (BadInputException e) {
      throw String.valueOf(e.getMessage()).contains(path.toString()) ? e : e.at(path);
    } catch (FileSystemException e) {
      throw BadInputException.cannot("read", path, e);
    } catch (OutOfMemoryError e) {
      throw new BadInputException(
          path
              + " is damaged, or needs more memory than there is. Copy it again, split it, or allow more, as in TOKAWATCH_OPTS=-Xmx16g.",
          e);
    } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
      throw new BadInputException(
          "%s is cut off, damaged or of a kind that cannot be read (%s). Copy it again, or save it as Parquet."
              .formatted(
                  path,
                  Objects.requireNonNullElse(e.getMessage(), "")
                      .lines()
                      .findFirst()
                      .orElse("no reason is given")),
          e);
    }
  }
}
