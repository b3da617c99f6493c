package org.tokawatch.cli;

import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the process near the memory that it needs. Java collects old garbage only as the heap nears
 * its limit, which is most of the machine, and other people may be using that.
 */
final class HeapKeeper {
  private static final long SLACK = 384L << 20;

  private HeapKeeper() {}

  static void start() {
    Thread.ofPlatform()
        .daemon()
        .name("heap-keeper")
        .start(
            () -> {
              long live = 0;
              while (true) {
                LockSupport.parkNanos(100_000_000);
                if (used() > live + Math.max(SLACK, live / 2)) {
                  System.gc();
                  live = used();
                }
              }
            });
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
