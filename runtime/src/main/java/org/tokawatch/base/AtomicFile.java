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

  /** Writes a draft beside the target, flushes it to disk and renames it. */
  public static void write(Path target, Content content) {
    try {
      boolean exists = Files.exists(target);
      if (exists && !Files.isRegularFile(target)) {
        throw new BadInputException(
            "Cannot write " + target + ": it is not a plain file. Give a file name.");
      }
      Path file = exists ? target.toRealPath() : target.toAbsolutePath();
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
}
