package org.tokawatch.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.tokawatch.work.Job;
import org.tokawatch.work.Spreader;

/** Sends everything through bytes, as Spark does, but runs it here, in up to three tasks a wave. */
final class ByteSpreader implements Spreader {
  final List<Integer> waves = new ArrayList<>();

  @Override
  public <T, R> Iterator<R> spread(Job<T, R> job, List<T> items, Runnable done) {
    RemoteJob remote = new RemoteJob(Wire.pack(job));
    return new Waves<>(
        items,
        job.load(),
        some -> {
          waves.add(some.size());
          return Waves.deal(some, Math.min(3, some.size())).stream()
              .map(hand -> remote.apply(Wire.pack(hand)))
              .<Supplier<byte[]>>map(results -> () -> results)
              .toList();
        });
  }
}
