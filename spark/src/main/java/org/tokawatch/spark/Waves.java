package org.tokawatch.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.work.Job;

/**
 * A job's results, in order. Small ones are all asked for at once. Large ones come in waves of a
 * bounded size, one being made while the one before it is used.
 */
final class Waves<T, R> implements Iterator<R> {
  /** Starts some items, as tasks that {@link #deal} has made. */
  interface Submitter<T> {
    /** Returns for each task something that waits for its packed results, and is asked once. */
    List<Supplier<byte[]>> submit(List<T> items);
  }

  static final long WAVE_BYTES = 64L << 20;

  /** The size of the results is known only from those so far, so waves start small. */
  private static final int FIRST_WAVE = 8;

  private static final int GROWTH = 8;

  private record Wave(int from, int to, List<Supplier<byte[]>> tasks) {}

  private final List<T> items;
  private final Submitter<T> submitter;
  private final Map<Integer, Iterator<Object>> arrived = new HashMap<>();
  private Wave wave;
  private @Nullable Wave following;
  private int position;

  Waves(List<T> items, Job.Load load, Submitter<T> submitter) {
    this.items = items;
    this.submitter = submitter;
    boolean large = load == Job.Load.TRACE || load == Job.Load.SHOT;
    wave = start(0, large ? FIRST_WAVE : items.size());
  }

  /** Deals items out like cards, so that costly neighbours are in different tasks. */
  static List<List<Object>> deal(List<?> items, int tasks) {
    List<List<Object>> hands = Stream.<List<Object>>generate(ArrayList::new).limit(tasks).toList();
    for (int index = 0; index < items.size(); index++) {
      hands.get(index % tasks).add(items.get(index));
    }
    return hands;
  }

  private Wave start(int from, long size) {
    int to = (int) Math.min(items.size(), from + size);
    return new Wave(from, to, submitter.submit(items.subList(from, to)));
  }

  @Override
  public boolean hasNext() {
    return position < items.size();
  }

  @Override
  @SuppressWarnings("unchecked")
  public R next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (position == wave.to) {
      wave = Objects.requireNonNull(following);
      arrived.clear();
    }
    if (position == wave.from && wave.to < items.size()) {
      long bytes = IntStream.range(0, wave.tasks.size()).mapToLong(this::receive).sum();
      int size = wave.to - wave.from;
      following = start(wave.to, Math.clamp(size * WAVE_BYTES / bytes, 1, (long) GROWTH * size));
    }
    int task = (position++ - wave.from) % wave.tasks.size();
    if (!arrived.containsKey(task)) {
      receive(task);
    }
    Object result = Objects.requireNonNull(arrived.get(task)).next();
    if (result instanceof RemoteJob.Failure failure) {
      throw failure.toException();
    }
    return (R) result;
  }

  /** Returns the size of the task's results. */
  private int receive(int task) {
    byte[] bytes = wave.tasks.get(task).get();
    arrived.put(task, Wire.<List<Object>>unpack(bytes).iterator());
    return bytes.length;
  }
}
