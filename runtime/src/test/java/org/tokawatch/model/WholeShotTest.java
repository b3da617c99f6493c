package org.tokawatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tokawatch.net.Layer;

class WholeShotTest {
  private static final int TICKS = 9000;

  /** A centred kernel of three, whose first class takes the next tick and second the last. */
  private static final Network NEIGHBOURS =
      new Network(
          1,
          Network.WHOLE_SHOT,
          List.of(new Layer.Convolution(2, 3, 1, false)),
          new float[] {0, 1, 0, 0, 1, 0, 0, 0});

  @Test
  void aShotOfSeveralStretchesHasNoSeams() {
    SplittableRandom random = new SplittableRandom(1);
    List<float[]> ticks =
        Stream.generate(() -> new float[] {random.nextFloat()}).limit(TICKS).toList();
    float[][] answers = new Ensemble(List.of(NEIGHBOURS, NEIGHBOURS)).replay(ticks);
    for (int tick = 0; tick < TICKS; tick++) {
      double next = tick + 1 < TICKS ? ticks.get(tick + 1)[0] : 0;
      double last = tick > 0 ? ticks.get(tick - 1)[0] : 0;
      assertThat((double) answers[tick][0])
          .isCloseTo(1 / (1 + Math.exp(last - next)), within(1e-5));
    }
  }

  @Test
  void itCannotRunTickByTick() {
    assertThatThrownBy(NEIGHBOURS::runner).isInstanceOf(IllegalStateException.class);
  }
}
