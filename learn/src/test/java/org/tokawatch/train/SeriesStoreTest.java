package org.tokawatch.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.net.Lstm;

class SeriesStoreTest {
  private static final TrainingSet SET =
      Training.of(Lstm.defaults()).prepare(Simulator.shots(Machine.SHORT_PULSE, 24, 1));

  @ParameterizedTest
  @ValueSource(longs = {0, 200_000, Long.MAX_VALUE})
  void aPartHasTheTicksOfItsShotWhereverTheyAreKept(long budget) {
    try (SeriesStore store = new SeriesStore(SET, budget)) {
      List<StoredSeries> all = store.fill();
      assertThat(all).hasSize(SET.shots().size());
      for (int place = 0; place < all.size(); place++) {
        Shot shot = SET.shots().load(SET.shots().ids().get(place));
        List<float[]> rows = new ArrayList<>();
        List<Integer> classes = new ArrayList<>();
        ArmedTicks.visit(
            SET.plan(),
            shot,
            (time, features) -> {
              rows.add(features.get().clone());
              classes.add(SET.target().of(shot).applyAsInt(time));
            });
        int from = all.get(place).ticks() / 3;
        Series part = all.get(place).part(from, all.get(place).ticks());
        for (int tick = 0; tick < part.ticks(); tick++) {
          int taught = classes.get(from + tick);
          assertThat(
                  Arrays.copyOfRange(part.features(), tick * SET.width(), (tick + 1) * SET.width()))
              .isEqualTo(rows.get(from + tick));
          assertThat(part.weights()[tick] == 0 ? Lesson.SKIPPED : (int) part.labels()[tick])
              .isEqualTo(taught);
        }
      }
    }
  }

  @Test
  void eachTaughtTickTakesItsShareOfTheWeight() {
    Syllabus syllabus = new Syllabus();
    IntStream.of(-1, 0, 0, -1, -1, 1, 1, 0, -1).forEach(syllabus::add);
    float[] weights = {1, 2};
    assertThat(IntStream.rangeClosed(0, 7).map(weight -> syllabus.tickAt(weight, weights)))
        .containsExactly(1, 2, 5, 5, 6, 6, 7, 7);
  }
}
