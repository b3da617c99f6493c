package org.tokawatch.boundary;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.Seeds;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Lesson;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * A lesson in a space of two or three signals, in which a shot counts once at each spot that it
 * visits, however long it stays. Crowded cells are then thinned. Both classes in a cell are thinned
 * alike, so each point's probability is kept, and a model spends its effort on the sparse edge of
 * the space, where the boundary is. Ticks that lack a signal are not taught.
 */
final class EvenLesson implements Lesson {
  private static final int ROWS = 8000;
  private static final int SPOTS_ACROSS_A_CELL = 3;

  /** A trainer that is taught in this way. */
  record Taught(Trainer pupil) implements Trainer {
    @Override
    public String family() {
      return pupil.family();
    }

    @Override
    public FeatureSet features() {
      return FeatureSet.VALUES;
    }

    @Override
    public Model fit(TrainingSet set) {
      return pupil.fit(set.teaching(new EvenLesson(set)));
    }

    @Override
    public boolean isJumpy() {
      return false;
    }
  }

  private final TrainingSet set;
  private final Map<Integer, Integer> counts = new ConcurrentHashMap<>();
  private final int mostInACell;

  EvenLesson(TrainingSet set) {
    this.set = set;
    List<ShotId> ids = set.shots().ids();
    Runnable counter = set.workers().progress().counter("mapping the signals", ids.size());
    set.workers()
        .forEach(
            ids.size(),
            shot -> {
              visit(
                  set.shots().load(ids.get(shot)),
                  (_, cell) -> counts.merge(cell, 1, Integer::sum));
              counter.run();
            });
    mostInACell =
        IntStream.rangeClosed(4, ROWS)
            .filter(
                most ->
                    counts.values().stream().mapToInt(count -> Math.min(count, most)).sum() >= ROWS)
            .findFirst()
            .orElse(ROWS);
  }

  private void visit(Shot shot, BiConsumer<Double, Integer> visitor) {
    DoubleToIntFunction classAt = set.target().of(shot);
    double width = set.width() > 2 ? 0.3 : 0.15;
    Set<Long> visited = new HashSet<>();
    ArmedTicks.visit(
        set.plan(),
        shot,
        (time, features) -> {
          if (classAt.applyAsInt(time) == SKIPPED) {
            return;
          }
          int cell = 0;
          long spot = classAt.applyAsInt(time);
          for (float value : features.get()) {
            if (Float.isNaN(value)) {
              return;
            }
            cell = 1024 * cell + (int) Math.floor(value / width);
            spot = 4096 * spot + (long) Math.floor(SPOTS_ACROSS_A_CELL * value / width);
          }
          if (visited.add(spot)) {
            visitor.accept(time, cell);
          }
        });
  }

  @Override
  public int classes() {
    return 2;
  }

  @Override
  public DoubleToIntFunction of(Shot shot) {
    SplittableRandom random = Seeds.random(set.seed(), shot.id().number());
    Set<Double> kept = new HashSet<>();
    visit(
        shot,
        (time, cell) -> {
          if (random.nextInt(counts.getOrDefault(cell, 1)) < mostInACell) {
            kept.add(time);
          }
        });
    DoubleToIntFunction classAt = set.target().of(shot);
    return time -> kept.contains(time) ? classAt.applyAsInt(time) : SKIPPED;
  }
}
