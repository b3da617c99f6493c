package org.tokawatch.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;

/**
 * Holds rows of numbers, shot by shot, in the order in which they came. When they outgrow the
 * budget, all of them move to a temporary file that is gone when the program is.
 */
final class RowStore {
  private final long budget;
  private final List<Rows> all = new ArrayList<>();
  private long inMemory;
  private @Nullable FileChannel spill;

  /** The budget is in bytes. */
  RowStore(long budget) {
    this.budget = budget;
  }

  /** One shot's rows from one file. Only one thread may add, and then any may read. */
  final class Rows {
    private record Spilled(long position, int bytes) {}

    private final int rowBytes;
    private final List<Spilled> spilled = new ArrayList<>();
    private ByteBuffer buffer = allocate(0);
    private int count;

    private Rows(int rowBytes) {
      this.rowBytes = rowBytes;
    }

    int count() {
      return count;
    }

    /** Room for one more row, at the position of the buffer that is returned. */
    ByteBuffer add() {
      if (++count > Integer.MAX_VALUE / 2 / rowBytes) {
        throw new BadInputException(
            "One shot holds more than 1 GiB, the limit. Resample it, or keep fewer signals.");
      }
      if (!buffer.hasRemaining()) {
        if (inMemory > budget) {
          all.forEach(Rows::moveToDisk);
        }
        resize(Math.max(16, buffer.position() / rowBytes * 2) * rowBytes);
      }
      return buffer;
    }

    /** Gives back the room that was kept for more rows. */
    void trim() {
      resize(buffer.position());
    }

    private void resize(int bytes) {
      inMemory += bytes - buffer.capacity();
      buffer = allocate(bytes).put(buffer.flip());
    }

    private void moveToDisk() {
      if (buffer.position() == 0) {
        return;
      }
      try {
        FileChannel file = spill();
        spilled.add(new Spilled(file.position(), buffer.position()));
        for (buffer.flip(); buffer.hasRemaining(); ) {
          file.write(buffer);
        }
      } catch (IOException e) {
        throw new BadInputException(
            "The data does not fit in memory or in the temporary folder ("
                + e.getMessage()
                + "). Point TMPDIR at a larger disk.",
            e);
      }
      inMemory -= buffer.capacity();
      buffer = allocate(0);
    }

    /** All the rows, from position 0. */
    ByteBuffer read() {
      if (spilled.isEmpty()) {
        return buffer.slice(0, buffer.position()).order(ByteOrder.nativeOrder());
      }
      ByteBuffer whole = allocate(count * rowBytes);
      try {
        for (Spilled piece : spilled) {
          int start = whole.position();
          for (whole.limit(start + piece.bytes); whole.hasRemaining(); ) {
            if (spill().read(whole, piece.position + whole.position() - start) < 0) {
              throw new EOFException("the temporary file has shrunk");
            }
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return whole.limit(whole.capacity()).put(buffer.slice(0, buffer.position())).flip();
    }
  }

  Rows newRows(int rowBytes) {
    all.add(new Rows(rowBytes));
    return all.getLast();
  }

  private static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
  }

  private FileChannel spill() throws IOException {
    if (spill == null) {
      spill =
          FileChannel.open(
              Files.createTempFile("tokawatch", ".rows"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return spill;
  }
}
