package org.tokawatch.format;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The items of a source, whose next batch another thread takes while this one works. A failure of
 * the source comes in its turn. The first batch is taken on demand, so a short source needs no
 * thread.
 */
final class ReadAhead<T> implements Iterator<T>, AutoCloseable {
  private record Batch<T>(List<T> items, @Nullable RuntimeException failure) {}

  private final Iterator<T> source;
  private final int batchSize;
  private Iterator<T> current;
  private int taken;
  private @Nullable RuntimeException failure;
  private @Nullable CompletableFuture<Batch<T>> coming;

  ReadAhead(Iterator<T> source, int batchSize) {
    this.source = source;
    this.batchSize = batchSize;
    current = source;
  }

  @Override
  public boolean hasNext() {
    if (taken == batchSize) {
      Batch<T> batch = coming == null ? take() : arrived(coming);
      current = batch.items.iterator();
      failure = batch.failure;
      taken = 0;
      coming = batch.items.size() < batchSize ? null : CompletableFuture.supplyAsync(this::take);
    }
    if (failure != null && !current.hasNext()) {
      throw failure;
    }
    return current.hasNext();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    taken++;
    return current.next();
  }

  private Batch<T> take() {
    List<T> items = new ArrayList<>(batchSize);
    try {
      while (items.size() < batchSize && source.hasNext()) {
        items.add(source.next());
      }
      return new Batch<>(items, null);
    } catch (RuntimeException e) {
      return new Batch<>(items, e);
    }
  }

  private Batch<T> arrived(CompletableFuture<Batch<T>> batch) {
    try {
      return batch.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Error error ? error : new AssertionError(e);
    }
  }

  /** Waits until the source is no longer in use. */
  @Override
  public void close() {
    if (coming != null) {
      arrived(coming);
    }
  }
}
