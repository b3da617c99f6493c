package org.tokawatch.work;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;

/**
 * Spreads numbered pieces of work over threads. Callers cut the work into pieces that do not depend
 * on the number of threads, so that results do not either. The calling thread works too, so calls
 * may nest. Work that is a {@link Job} goes to a cluster instead, if there is one.
 */
public final class Workers {
  /** The calling thread alone, for work that is itself one of many pieces. */
  public static final Workers ONE =
      new Workers(1, Runnable::run, Progress.SILENT, Optional.empty());

  private final int threads;
  private final Executor helpers;
  private final Progress progress;
  private final Optional<Spreader> cluster;

  private Workers(int threads, Executor helpers, Progress progress, Optional<Spreader> cluster) {
    this.cluster = cluster;
    this.threads = threads;
    this.helpers = helpers;
    this.progress = progress;
  }

  /** A thread for each core. */
  public static Workers all() {
    return of(Runtime.getRuntime().availableProcessors());
  }

  /** Idle threads end by themselves, so there is nothing to close. */
  public static Workers of(int threads) {
    BadInputException.requireRange("The number of threads", threads, 1, 4096);
    int extra = Math.max(1, threads - 1);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            extra,
            extra,
            2,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("tokawatch-", 1).factory());
    pool.allowCoreThreadTimeOut(true);
    return new Workers(threads, pool, Progress.SILENT, Optional.empty());
  }

  public Workers reportingTo(Progress progress) {
    return new Workers(threads, helpers, progress, cluster);
  }

  /** The same threads, with jobs sent elsewhere. */
  public Workers sendingTo(Spreader cluster) {
    return new Workers(threads, helpers, progress, Optional.of(cluster));
  }

  /** The same threads, with their tasks named as parts of a larger one. */
  public Workers within(String whole) {
    return reportingTo(progress.within(whole));
  }

  public int threads() {
    return threads;
  }

  public Progress progress() {
    return progress;
  }

  /** The job's result for each item, in order: see {@link Spreader#spread}. */
  public <T, R> Iterator<R> spread(String task, List<T> items, Job<T, R> job) {
    return cluster
        .orElseGet(() -> new LocalThreads(this))
        .spread(job, items, progress.counter(task, items.size()));
  }

  /** The same for each shot. */
  public <R> Iterator<R> spread(String task, Shots shots, Job<Shot, R> job) {
    return spread(task, shots.ids(), new EachShot<>(shots, job));
  }

  /** The job's results for all the shots, in order. */
  public <R> List<R> gather(String task, Shots shots, Job<Shot, R> job) {
    List<R> results = new ArrayList<>();
    spread(task, shots, job).forEachRemaining(results::add);
    return results;
  }

  /** The result for each item, in order, from this process's threads. */
  public <T, R> List<R> map(String task, List<T> items, Function<T, R> work) {
    return map(items, work, progress.counter(task, items.size()));
  }

  <T, R> List<R> map(List<T> items, Function<T, R> work, Runnable counter) {
    var results = new AtomicReferenceArray<R>(items.size());
    forEach(
        items.size(),
        index -> {
          results.set(index, work.apply(items.get(index)));
          counter.run();
        });
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  /** Runs the pieces from 0 to {@code count}. If some fail, the first of those is thrown. */
  public void forEach(int count, IntConsumer piece) {
    AtomicInteger next = new AtomicInteger();
    CountDownLatch unfinished = new CountDownLatch(count);
    // Noting a failure takes no memory, as the failure may be that there is none.
    Throwable[] failures = new Throwable[count];
    AtomicInteger failed = new AtomicInteger(count);
    Runnable worker =
        () -> {
          for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            try {
              if (index < failed.get()) {
                piece.accept(index);
              }
            } catch (RuntimeException | Error e) {
              failures[index] = e;
              failed.set(index);
            } finally {
              unfinished.countDown();
            }
          }
        };
    for (int helper = 1; helper < Math.min(threads, count); helper++) {
      helpers.execute(worker);
    }
    worker.run();
    await(unfinished);
    for (Throwable failure : failures) {
      if (failure instanceof Error error) {
        throw error;
      } else if (failure != null) {
        throw (RuntimeException) failure;
      }
    }
  }

  /** The last piece is usually about to end, and waking from sleep would take longer than it. */
  private static void await(CountDownLatch latch) {
    for (int spin = 0; spin < 5_000 && latch.getCount() > 0; spin++) {
      Thread.onSpinWait();
    }
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
  }
}
