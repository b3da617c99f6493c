package org.tokawatch.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {
  private record Counting(Load load, AtomicInteger runs) implements Job<Integer, Integer> {
    @Override
    public Integer run(Integer item) {
      runs.incrementAndGet();
      return -item;
    }
  }

  @ParameterizedTest
  @CsvSource({"LIGHT, 100", "TRACE, 48", "SHOT, 3", "FIT, 1"})
  void resultsComeInOrderAndOnlyAsFarAheadAsTheirSizeAllows(Job.Load load, int ahead) {
    Counting job = new Counting(load, new AtomicInteger());
    Iterator<Integer> results =
        Workers.of(3).spread("", IntStream.range(0, 100).boxed().toList(), job);
    assertThat(results.next()).isZero();
    assertThat(job.runs).hasValue(ahead);
    assertThat(results)
        .toIterable()
        .containsExactlyElementsOf(IntStream.range(1, 100).mapToObj(item -> -item).toList());
    assertThat(job.runs).hasValue(100);
  }
}
