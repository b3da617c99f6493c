package org.tokawatch.live;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Progress;

/**
 * How long a {@link Feed} took over shots that were played at their own pace. Each time runs from
 * when the sample was due, not from when it was sent, so a stall counts against every sample that
 * it holds up. Times are in seconds.
 *
 * @param missed the samples that took longer than the deadline
 */
public record Latencies(
    long samples,
    double p50,
    double p99,
    @JsonProperty("p99_9") double p999,
    double maximum,
    double deadline,
    long missed,
    List<Bin> histogram,
    Feed.Counts counts) {
  /** The samples that took up to this long, and longer than those of the bin before. */
  public record Bin(double upTo, long samples) {}

  private static final long SPIN_NANOS = 2_000_000;

  /** The speed is a multiple of the shots' own. */
  public static Latencies of(
      Stored stored, Shots shots, double speed, double deadline, Progress progress) {
    BadInputException.requireRange("The speed", speed, 1e-3, 1e6);
    Feed.warmUp(stored);
    Feed feed = new Feed(stored, _ -> {}, _ -> {});
    Histogram nanos = new Histogram(3);
    Runnable counter = progress.counter("replaying", shots.size());
    long missed = 0;
    for (ShotId id : shots.ids()) {
      Shot.Rows rows = shots.load(id).rows(stored.plan().sampling().names());
      List<String> lines = new ArrayList<>();
      rows.play((time, sample) -> lines.add(Feed.line(id.number(), time, sample)));
      feed.accept("reset");
      long start = System.nanoTime();
      for (int row = 0; row < lines.size(); row++) {
        long due = start + (long) (1e9 * (rows.times()[row] - rows.times()[0]) / speed);
        waitUntil(due);
        feed.accept(lines.get(row));
        long taken = System.nanoTime() - due;
        nanos.recordValue(taken);
        missed += taken > 1e9 * deadline ? 1 : 0;
      }
      counter.run();
    }
    List<Bin> bins = new ArrayList<>();
    nanos
        .logarithmicBucketValues(1000, 2)
        .forEach(
            bin ->
                bins.add(
                    new Bin(
                        Math.rint(bin.getValueIteratedTo() / 1e3) / 1e6,
                        bin.getCountAddedInThisIterationStep())));
    return new Latencies(
        nanos.getTotalCount(),
        nanos.getValueAtPercentile(50) / 1e9,
        nanos.getValueAtPercentile(99) / 1e9,
        nanos.getValueAtPercentile(99.9) / 1e9,
        nanos.getMaxValue() / 1e9,
        deadline,
        missed,
        bins.stream().dropWhile(bin -> bin.samples == 0).toList(),
        feed.counts());
  }

  private static void waitUntil(long due) {
    for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
      if (left > SPIN_NANOS) {
        LockSupport.parkNanos(left - SPIN_NANOS);
      } else {
        Thread.onSpinWait();
      }
    }
  }
}
