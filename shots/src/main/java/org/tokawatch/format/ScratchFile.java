package org.tokawatch.format;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for what does not fit in memory. It is made on the first write, and is gone once
 * it is closed or the program ends. Threads may share it.
 */
public final class ScratchFile implements AutoCloseable {
  /**
   * The temporary folder is full or unusable. Like a lack of memory it is an error, so that it is
   * never taken for a fault of one file or trial and passed over.
   */
  public static final class Failure extends Error {
    public Failure(IOException cause) {
      super(
          "The temporary folder %s cannot take this command's working files (%s). Point TMPDIR at a folder on a disk with more room."
              .formatted(System.getProperty("java.io.tmpdir"), reason(cause)),
          cause);
    }

    private static String reason(IOException cause) {
      return switch (cause) {
        case NoSuchFileException _ -> "there is no such folder";
        case AccessDeniedException _ -> "permission is denied";
        default -> String.valueOf(cause.getMessage());
      };
    }
  }

  private final AtomicLong size = new AtomicLong();
  private volatile @Nullable FileChannel channel;

  /** Writes the remaining bytes, and returns the position to read them from. */
  public long append(ByteBuffer bytes) {
    long position = size.getAndAdd(bytes.remaining());
    try {
      FileChannel file = opened();
      for (long at = position; bytes.hasRemaining(); ) {
        at += file.write(bytes, at);
      }
    } catch (IOException e) {
      throw new Failure(e);
    }
    return position;
  }

  /** Fills what remains of the buffer. */
  public void read(long position, ByteBuffer into) {
    try {
      FileChannel file = Objects.requireNonNull(channel);
      for (int start = into.position(); into.hasRemaining(); ) {
        if (file.read(into, position + into.position() - start) < 0) {
          throw new EOFException("the file has shrunk");
        }
      }
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  public boolean isEmpty() {
    return channel == null;
  }

  private synchronized FileChannel opened() throws IOException {
    FileChannel file = channel;
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("tokawatch", ".scratch"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      channel = file;
    }
    return file;
  }

  @Override
  public void close() {
    FileChannel file = channel;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new Failure(e);
    }
  }
}
