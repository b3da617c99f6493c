package org.tokawatch.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tokawatch.base.BadInputException;
import org.tokawatch.work.Job;

class WavesTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 100).boxed().toList();

  private record Filling(int bytes) implements Job<Integer, byte[]> {
    @Override
    public byte[] run(Integer item) {
      byte[] result = new byte[bytes];
      result[0] = item.byteValue();
      return result;
    }

    @Override
    public Load load() {
      return Load.SHOT;
    }
  }

  private record Failing(boolean badInput) implements Job<Integer, Integer> {
    @Override
    public Integer run(Integer item) {
      if (item >= 5) {
        throw badInput ? new BadInputException("item " + item) : new ArithmeticException("oops");
      }
      return item;
    }
  }

  @Test
  void largeResultsComeInOrderAndOnlyTwoWavesAhead() {
    int inAWave = 16;
    ByteSpreader spreader = new ByteSpreader();
    Iterator<byte[]> results =
        spreader.spread(new Filling((int) Waves.WAVE_BYTES / inAWave), ITEMS, () -> {});
    for (int item : ITEMS) {
      assertThat(results.next()[0]).isEqualTo((byte) item);
      assertThat(spreader.waves.stream().mapToInt(size -> size).sum())
          .isLessThanOrEqualTo(item + 2 * inAWave);
    }
    assertThat(results.hasNext()).isFalse();
  }

  @Test
  void theFirstRefusalIsThrownInItsTurnAndInItsOwnWords() {
    Iterator<Integer> results = new ByteSpreader().spread(new Failing(true), ITEMS, () -> {});
    assertThat(Stream.generate(results::next).limit(5)).containsExactly(0, 1, 2, 3, 4);
    assertThatThrownBy(results::next).isInstanceOf(BadInputException.class).hasMessage("item 5");
  }

  @Test
  void aFaultIsNotPassedOffAsBadInput() {
    Iterator<Integer> results = new ByteSpreader().spread(new Failing(false), ITEMS, () -> {});
    assertThatThrownBy(results::next)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("ArithmeticException: oops");
  }
}
