package org.tokawatch.arrays;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A mapped part of a file, whose pages are handed back as it is read. Otherwise all that was ever
 * read would count as the process's memory. Threads may share it.
 */
public final class Mapping {
  private static final long RESIDENT = 1 << 23;

  private final MemorySegment segment;
  private final AtomicLong total = new AtomicLong();

  public Mapping(MemorySegment segment) {
    this.segment = segment;
  }

  /** Notes that about so many more bytes have been read. They can still be read again. */
  public void used(long bytes) {
    if (total.addAndGet(bytes) % RESIDENT < bytes && segment.isMapped()) {
      segment.unload();
    }
  }
}
