package org.tokawatch.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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
  private final ScratchFile spill = new ScratchFile();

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
            > (spill.isEmpty()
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

    /** Forgets the rows. */
    void discard() {
      buffer.clear();
      resize(0);
      spilled.clear();
      filling.remove(this);
      size = 0;
    }

    private void resize(int bytes) {
      inMemory += bytes - buffer.capacity();
      buffer = allocate(bytes).put(buffer.flip());
    }

    private void moveToDisk() {
      if (buffer.position() == 0) {
        return;
      }
      int bytes = buffer.position();
      spilled.add(new Spilled(spill.append(buffer.flip()), bytes));
      inMemory -= buffer.capacity();
      buffer = allocate(0);
    }

    /** All the rows, from position 0. */
    ByteBuffer read() {
      if (spilled.isEmpty()) {
        return buffer.slice(0, buffer.position()).order(ByteOrder.nativeOrder());
      }
      ByteBuffer whole = allocate(size);
      for (Spilled piece : spilled) {
        spill.read(piece.position, whole.limit(whole.position() + piece.bytes));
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
}
