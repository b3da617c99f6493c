package org.tokawatch.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.tokawatch.format.ScratchFile;

/** Tells the user what to change when memory or the temporary disk runs out. */
final class Shortage {
  /** Written beforehand, as there may be no room to write it later. */
  private static final String MEMORY = memoryMessage(Runtime.getRuntime().maxMemory());

  private static boolean told;

  private Shortage() {}

  private static String memoryMessage(long heap) {
    return "Error: Java's heap of about %d MB is too small for this. Allow more, as in TOKAWATCH_OPTS=-Xmx%dg; or use fewer --threads or --signals, or a longer --step."
        .formatted(heap >> 20, Math.max(2, Math.ceilDiv(2 * heap, 1L << 30)));
  }

  /** The line to show if a failure comes of a shortage, however libraries have wrapped it. */
  static @Nullable String behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return MEMORY;
      }
      if (cause instanceof ScratchFile.Failure) {
        return "Error: " + Console.printable(String.valueOf(cause.getMessage()));
      }
    }
    return null;
  }

  static synchronized void tell(PrintWriter err, String message) {
    err.println(message);
    told = true;
  }

  /** Ends the program when any other thread dies of one, as the command would wait for it. */
  static void watchOtherThreads(PrintWriter err) {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          String message = behind(failure);
          if (message == null) {
            failure.printStackTrace(err);
            return;
          }
          synchronized (Shortage.class) {
            try {
              if (!told) {
                tell(err, message);
              }
            } finally {
              System.exit(2);
            }
          }
        });
  }
}
