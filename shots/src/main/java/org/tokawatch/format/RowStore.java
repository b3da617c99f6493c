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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;

/**
 * Holds rows of numbers, shot by shot, in the order in which they came. When they outgrow the
 * budget, all of them move to a temporary file that is gone when the program is.
 */
final class RowStore {
  /** Once rows spill, they go while they are young, which costs the garbage collector nothing. */
  private static final int SPILLING = 1 << 22;

  /** Room for each shot that is being filled, so that shuffled rows do not spill in crumbs. */
  private static final int PER_SHOT = 1 << 13;

  private final long budget;
  private final Set<Rows> filling = new LinkedHashSet<>();
  private long inMemory;
  private @Nullable FileChannel spill;

  /** The budget is in bytes. */
  RowStore(long budget) {
    this.budget = budget;
  }

  /** One shot's rows from one file. Only one thread may add, and then any may read. */
  final class Rows {
    private record Spilled(long position, int bytes) {}

    private final List<Spilled> spilled = new ArrayList<>();
    private ByteBuffer buffer = allocate(0);
    private int size;

    private Rows() {}

    /** Room for so many more bytes, at the position of the buffer that is returned. */
    ByteBuffer add(int bytes) {
      size += bytes;
      if (buffer.remaining() < bytes) {
        if (inMemory
            > (spill == null
                ? budget
                : Math.min(budget, SPILLING) + (long) PER_SHOT * filling.size())) {
          filling.forEach(Rows::moveToDisk);
          filling.clear();
        }
        filling.add(this);
        resize(
            Math.max(buffer.position() + bytes, (int) Math.min(1 << 30, 2L * buffer.position())));
      }
      return buffer;
    }

    /** Gives back the room that was kept for more rows. */
    void trim() {
      if (buffer.hasRemaining()) {
        resize(buffer.position());
      }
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
      ByteBuffer whole = allocate(size);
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

  Rows newRows() {
    return new Rows();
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
