package org.tokawatch.cli;

import java.io.PrintWriter;
import org.tokawatch.base.Text;
import org.tokawatch.work.Progress;

/** Progress on standard error: a bar on a terminal, and elsewhere a line now and then. */
final class ProgressLine implements Progress, AutoCloseable {
  /** The launcher sets this, as it has standard error in hand before Java does. */
  private static final boolean TERMINAL = Boolean.getBoolean("tokawatch.terminal");

  private static final long PAUSE_NANOS = TERMINAL ? 100_000_000 : 5_000_000_000L;
  private static final int BAR = 20;
  private static final int LONGEST_TASK = 52;

  private final PrintWriter err;
  private volatile long due = System.nanoTime() + PAUSE_NANOS;
  private boolean shown;

  ProgressLine(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void report(String task, double done) {
    if (System.nanoTime() - due >= 0) {
      due = System.nanoTime() + PAUSE_NANOS;
      show(Console.printable(task), Math.clamp(done, 0, 1));
    }
  }

  private synchronized void show(String task, double done) {
    String percent = Text.fixed(100 * done, 0) + "%";
    if (TERMINAL) {
      int filled = (int) (BAR * done);
      err.printf(
          "\r[%s%s] %4s %s\033[K",
          "#".repeat(filled),
          ".".repeat(BAR - filled),
          percent,
          task.substring(0, Math.min(task.length(), LONGEST_TASK)));
      shown = true;
    } else {
      err.println(task + " " + percent);
    }
    err.flush();
  }

  /** Takes the bar away, before something else is printed. */
  synchronized void clear() {
    if (shown) {
      err.print("\r\033[K");
      err.flush();
      shown = false;
    }
  }

  @Override
  public void close() {
    clear();
  }
}
