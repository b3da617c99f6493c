package org.tokawatch.work;

import java.util.concurrent.atomic.AtomicInteger;

/** Hears how long work is going. Any thread may call it. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = (_, _) -> {};

  /** Tells of a task, and of the share of it that is done. */
  void report(String task, double done);

  /** Something to run as each of a task's steps ends. */
  default Runnable counter(String task, int steps) {
    AtomicInteger done = new AtomicInteger();
    return () -> report(task, done.incrementAndGet() / (double) steps);
  }

  /** The same, with tasks named as parts of a larger one. */
  default Progress within(String whole) {
    return (task, done) -> report(whole + ": " + task, done);
  }
}
