package org.tokawatch.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Writes a file so that it appears whole or not at all, replacing an earlier one. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Fills a draft file, which does not exist yet. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path draft) throws IOException;
  }

  /** Refuses a target that plainly cannot be written, so that no long work is done for nothing. */
  public static void requireWritable(Path target) {
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new BadInputException(
          "Cannot write " + target + ": it is not a plain file. Give a file name.");
    }
    Path folder = target.toAbsolutePath().getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new BadInputException(
          "Cannot write "
              + target
              + ": "
              + folder
              + " is not a folder that you may write in. Choose another.");
    }
  }

  /** Writes a draft beside the target, flushes it to disk and renames it. */
  public static void write(Path target, Content content) {
    try {
      requireWritable(target);
      Path file = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
      Path draft = file.resolveSibling("." + UUID.randomUUID() + ".draft");
      Files.createDirectories(file.getParent());
      draft.toFile().deleteOnExit();
      try {
        content.writeTo(draft);
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw BadInputException.cannot("write", target, e);
    } catch (UncheckedIOException e) {
      throw BadInputException.cannot("write", target, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Removes an earlier output that has no successor. */
  public static void delete(Path target) {
    try {
      Files.deleteIfExists(target);
    } catch (IOException e) {
      throw BadInputException.cannot("remove", target, e);
    }
  }
}
