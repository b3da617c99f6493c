package org.tokawatch.work;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Runs a job in this process, a batch of items at a time, as their results are asked for. */
record LocalThreads(Workers workers) implements Spreader {
  @Override
  public <T, R> Iterator<R> spread(Job<T, R> job, List<T> items, Runnable done) {
    int batch =
        switch (job.load()) {
          case LIGHT -> items.size();
          case TRACE -> 16 * workers.threads();
          case SHOT -> workers.threads();
          case FIT -> 1;
        };
    return new Iterator<>() {
      private Iterator<R> ready = Collections.emptyIterator();
      private int started;

      @Override
      public boolean hasNext() {
        return ready.hasNext() || started < items.size();
      }

      @Override
      public R next() {
        if (!ready.hasNext()) {
          List<T> some = items.subList(started, Math.min(started + batch, items.size()));
          started += some.size();
          ready = workers.map(some, job::run, done).iterator();
        }
        return ready.next();
      }
    };
  }
}
