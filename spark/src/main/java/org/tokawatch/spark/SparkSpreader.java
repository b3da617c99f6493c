package org.tokawatch.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.FutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.spark.bridge.Errand;
import org.tokawatch.spark.bridge.Parcel;
import org.tokawatch.work.Job;
import org.tokawatch.work.Spreader;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Runs jobs on Spark, which runs a task again if its worker is lost. One thread uses it at a time.
 */
final class SparkSpreader implements Spreader {
  /** The setting for how long to go on with no worker. */
  static final String PATIENCE = "spark.tokawatch.wait";

  private static final int TASKS_A_CORE = 4;

  /** Workers may still be joining when the first tasks are cut. */
  private static final int FEWEST_TASKS = 32;

  private final JavaSparkContext spark;
  private final long patienceSeconds;
  private @Nullable Sent last;

  private record Sent(Job<?, ?> job, Broadcast<Parcel> parcel) {}

  SparkSpreader(JavaSparkContext spark, long patienceSeconds) {
    this.spark = spark;
    this.patienceSeconds = patienceSeconds;
  }

  @Override
  public <T, R> Iterator<R> spread(Job<T, R> job, List<T> items, Runnable done) {
    if (items.isEmpty()) {
      return Collections.emptyIterator();
    }
    Broadcast<Parcel> parcel = broadcast(job);
    return new Waves<>(items, job.load(), some -> submit(parcel, some, job.load(), done));
  }

  /** A search runs one job again and again, and it is sent once. */
  @SuppressWarnings("ReferenceEquality")
  private Broadcast<Parcel> broadcast(Job<?, ?> job) {
    if (last == null || last.job != job) {
      Parcel parcel = new Parcel(Wire.pack(job));
      last = new Sent(job, whileRunning(() -> spark.broadcast(parcel)));
    }
    return last.parcel;
  }

  private List<Supplier<byte[]>> submit(
      Broadcast<Parcel> parcel, List<?> items, Job.Load load, Runnable done) {
    int most = Math.max(FEWEST_TASKS, TASKS_A_CORE * whileRunning(spark::defaultParallelism));
    int tasks = load == Job.Load.FIT ? items.size() : Math.min(items.size(), most);
    List<List<Object>> hands = Waves.deal(items, tasks);
    List<byte[]> packed = hands.stream().map(Wire::pack).toList();
    List<BlockingQueue<byte[]>> results =
        Stream.<BlockingQueue<byte[]>>generate(LinkedBlockingQueue::new).limit(tasks).toList();
    FutureAction<BoxedUnit> action =
        whileRunning(
            () ->
                spark
                    .sc()
                    .submitJob(
                        spark.parallelize(packed, tasks).rdd(),
                        new Errand(parcel),
                        CollectionConverters.asScala(
                                IntStream.range(0, tasks).<Object>mapToObj(task -> task).toList())
                            .toSeq(),
                        (task, result) -> {
                          hands.get((Integer) task).forEach(_ -> done.run());
                          results.get((Integer) task).add(result);
                          return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT));
    return results.stream().<Supplier<byte[]>>map(result -> () -> await(result, action)).toList();
  }

  private byte[] await(BlockingQueue<byte[]> result, FutureAction<BoxedUnit> action) {
    try {
      for (int idle = 0; idle < patienceSeconds; idle = hasWorkers() ? 0 : idle + 1) {
        byte[] bytes = result.poll(1, TimeUnit.SECONDS);
        if (bytes != null) {
          return bytes;
        }
        if (action.isCompleted() && action.value().get().isFailure()) {
          throw gaveUp(action.value().get().failed().get());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
    throw new BadInputException(
        "%s has had no worker for this command for %d s. It needs one that is free, can reach this machine, and has %s of memory. Start one, or change spark.executor.memory or %s: see docs/spark.md."
            .formatted(
                spark.master(),
                patienceSeconds,
                spark.getConf().get("spark.executor.memory"),
                PATIENCE));
  }

  private boolean hasWorkers() {
    return spark.isLocal() || whileRunning(() -> spark.sc().getExecutorIds().nonEmpty());
  }

  /** Spark stops by itself when its master drops it, and then refuses every call. */
  private <T> T whileRunning(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      throw spark.sc().isStopped() ? gaveUp(e) : e;
    }
  }

  private BadInputException gaveUp(Throwable reason) {
    return new BadInputException(
        "Spark at %s gave up: %s. Check that this is the master's own port and not its web page, and that its workers have Java 25 and enough memory; their logs say more. See docs/spark.md."
            .formatted(spark.master(), gist(reason)),
        reason);
  }

  /** Spark's messages run on into stack traces. */
  static String gist(Throwable problem) {
    return String.valueOf(problem.getMessage())
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("[.\\s]+$", "");
  }

  @Override
  public void close() {
    spark.close();
  }
}
