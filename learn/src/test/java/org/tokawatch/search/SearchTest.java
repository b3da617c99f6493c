package org.tokawatch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.base.Seeds;

class SearchTest {
  private static final List<Axis> BRANIN =
      Stream.of("x", "y")
          .map(
              key ->
                  new Axis(
                      key,
                      IntStream.rangeClosed(0, 60)
                          .mapToObj(i -> Double.toString(i / 4.0))
                          .toList()))
          .toList();

  /** The Branin function, negated. Its best is -0.398. */
  private static double branin(Map<String, String> point, int fold) {
    double x = Double.parseDouble(point.getOrDefault("x", "0")) - 5;
    double y = Double.parseDouble(point.getOrDefault("y", "0"));
    return -(Math.pow(y - 5.1 * x * x / (4 * Math.PI * Math.PI) + 5 * x / Math.PI - 6, 2)
        + 10 * (1 - 1 / (8 * Math.PI)) * Math.cos(x)
        + 10);
  }

  @Test
  void parzenBeatsRandomSearchWithAsManyTrials() {
    List<Map<String, String>> grid = Axis.grid(BRANIN);
    long wins =
        IntStream.range(0, 100)
            .filter(
                seed -> {
                  Search search = new Search(SearchTest::branin, 1, 40, TrialLog.none());
                  search.parzen(BRANIN, seed);
                  return search.best().mean()
                      > Seeds.shuffled(grid, seed).stream()
                          .limit(40)
                          .mapToDouble(point -> branin(point, 0))
                          .max()
                          .orElseThrow();
                })
            .count();
    assertThat(wins).isGreaterThan(65);
  }

  @Test
  void anInterruptedSearchResumesToTheSameEndWithoutRepeatingATrial(@TempDir Path folder) {
    AtomicInteger fits = new AtomicInteger();
    IntFunction<Search> searching =
        failingAt -> {
          Search search =
              new Search(
                  (point, fold) -> {
                    if (fits.incrementAndGet() == failingAt) {
                      throw new IllegalStateException("interrupted");
                    }
                    return branin(point, fold);
                  },
                  3,
                  20,
                  TrialLog.open(folder.resolve(failingAt == 0 ? "whole" : "broken"), "branin"));
          search.parzen(BRANIN, 1);
          return search;
        };
    List<Trial> whole = searching.apply(0).trials();
    int needed = fits.getAndSet(0);
    assertThat(whole).anyMatch(Trial::pruned);
    assertThatThrownBy(() -> searching.apply(25)).hasMessage("interrupted");
    assertThat(searching.apply(-1).trials()).isEqualTo(whole);
    assertThat(fits.get()).isLessThanOrEqualTo(needed + 3);
  }

  @Test
  void theSimpleSearchesFindTheBestOfASum() {
    Search forward =
        new Search(
            (point, _) ->
                point
                    .get(Search.SIGNALS)
                    .chars()
                    .map(letter -> letter == 'b' ? 5 : letter == 'c' ? 3 : -1)
                    .sum(),
            1,
            99,
            TrialLog.none());
    forward.forward(List.of("a", "b", "c"));
    assertThat(forward.best().settings()).containsEntry(Search.SIGNALS, "b,c");

    Search axes =
        new Search(
            (point, _) ->
                point.values().stream()
                    .mapToInt(value -> 9 - Math.abs(Integer.parseInt(value) - 4))
                    .sum(),
            1,
            99,
            TrialLog.none());
    axes.axisByAxis(Axis.parseAll("x=1..16 y=3,9"));
    assertThat(axes.best().settings()).isEqualTo(Map.of("x", "4", "y", "3"));
  }
}
