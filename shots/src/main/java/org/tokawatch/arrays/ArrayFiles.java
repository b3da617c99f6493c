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
import java.util.function.Supplier;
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
      open(
          path,
          (root, limits) -> {
            try {
              visitor.visit(guarded(root, path), limits);
            } catch (BadInputException e) {
              throw e;
            } catch (RuntimeException e) {
              throw new VisitorFailure(e);
            }
          });
    } catch (VisitorFailure e) {
      throw e.failure;
    }
  }

  /** Carries a fault of the visitor's own past the handling of damage. */
  private static final class VisitorFailure extends RuntimeException {
    private final RuntimeException failure;

    VisitorFailure(RuntimeException failure) {
      super(failure);
      this.failure = failure;
    }
  }

  /** Arrays are read while they are visited, so damage shows then too. */
  private static ArrayGroup guarded(ArrayGroup group, Path path) {
    return new ArrayGroup(
        group.name(),
        group.arrays().stream()
            .map(
                array ->
                    new NamedArray(
                        array.name(),
                        array.shape(),
                        array.attributes(),
                        () -> reading(path, () -> whole(array, path))))
            .toList(),
        group.groups().stream().map(inner -> guarded(inner, path)).toList(),
        group.unread());
  }

  /** An array that is shorter than its shape fails here, at its last element. */
  private static Elements whole(NamedArray array, Path path) {
    Elements stored = array.reader().get();
    if (array.shape().stream().anyMatch(length -> length < 0)) {
      throw new IllegalArgumentException("an axis has a negative length");
    }
    if (array.size() == 0) {
      return _ -> Double.NaN;
    }
    int last = (int) array.size() - 1;
    if (stored.text(last) == null) {
      double _ = stored.at(last);
      return stored;
    }
    return Elements.texts(index -> reading(path, () -> Objects.requireNonNull(stored.text(index))));
  }

  static <T> T reading(Path path, Supplier<T> read) {
    try {
      return read.get();
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException e) {
      throw damaged(path, e);
    }
  }

  private static void open(Path path, Visitor visitor) {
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
    } catch (VisitorFailure e) {
      throw e;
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
      throw damaged(path, e);
    }
  }

  private static BadInputException damaged(Path path, Throwable e) {
    return new BadInputException(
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
