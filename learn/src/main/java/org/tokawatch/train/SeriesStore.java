package org.tokawatch.train;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleToIntFunction;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.format.ScratchFile;
import org.tokawatch.shot.Shot;

/**
 * The features of every armed tick of a {@link TrainingSet}, computed once. They are in memory as
 * far as a budget allows, and the rest are in a temporary file until this is closed.
 */
public final class SeriesStore implements AutoCloseable {
  /** In bytes. It is small, as each core may be fitting a network of its own. */
  private static final long BUDGET =
      Math.min(
          1L << 26,
          Runtime.getRuntime().maxMemory() / (8L * Runtime.getRuntime().availableProcessors()));

  private final ScratchFile file = new ScratchFile();
  private final TrainingSet set;
  private final AtomicLong room;

  public SeriesStore(TrainingSet set) {
    this(set, BUDGET);
  }

  SeriesStore(TrainingSet set, long budget) {
    this.set = set;
    room = new AtomicLong(budget);
  }

  /** Computes the series of each shot that has something to teach. */
  public List<StoredSeries> fill() {
    float safeWeight = set.safeWeight();
    List<StoredSeries> all =
        set
            .workers()
            .map(
                "computing features",
                set.shots().ids(),
                id -> series(set.shots().load(id), safeWeight))
            .stream()
            .filter(series -> series.weight() > 0)
            .toList();
    set.requireBothClasses(
        all.stream().anyMatch(series -> series.weightOf(0) > 0),
        all.stream().anyMatch(series -> series.weightOf(1) > 0));
    return all;
  }

  /** A shot that is taught for its disruption ends there, or at its mitigation. */
  private StoredSeries series(Shot shot, float safeWeight) {
    Lesson target = set.target();
    DoubleToIntFunction classAt = target.of(shot);
    Syllabus syllabus = new Syllabus();
    List<float[]> rows = new ArrayList<>();
    ArmedTicks.visit(
        set.plan(),
        shot,
        (time, features) -> {
          if (!target.isRareEvent() || time <= shot.label().end() + WarningWindow.SLACK) {
            rows.add(features.get().clone());
            syllabus.add(classAt.applyAsInt(time));
          }
        });
    float[] weights = new float[target.classes()];
    Arrays.fill(weights, shot.label().isSafe() ? safeWeight : 1);
    return new StoredSeries(syllabus, weights, keep(rows));
  }

  private StoredSeries.Features keep(List<float[]> rows) {
    int width = set.width();
    long bytes = (long) Float.BYTES * width * rows.size();
    if (bytes > 1 << 30) {
      throw new BadInputException(
          "A shot in %s has over 1 GiB of features, the limit for a network. Lengthen --step, or choose fewer --signals."
              .formatted(set.shots().name()));
    }
    ByteBuffer all = allocate((int) bytes);
    rows.forEach(all.asFloatBuffer()::put);
    if (room.addAndGet(-bytes) >= 0) {
      return (from, to) -> floats(all, from * width, (to - from) * width);
    }
    long position = file.append(all);
    return (from, to) -> {
      ByteBuffer part = allocate(Float.BYTES * width * (to - from));
      file.read(position + (long) Float.BYTES * width * from, part);
      return floats(part.flip(), 0, (to - from) * width);
    };
  }

  private static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
  }

  private static float[] floats(ByteBuffer bytes, int from, int count) {
    float[] values = new float[count];
    bytes.asFloatBuffer().get(from, values);
    return values;
  }

  @Override
  public void close() {
    file.close();
  }
}
