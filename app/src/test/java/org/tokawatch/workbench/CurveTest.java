package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tokawatch.shot.Signal;

class CurveTest {
  private static double[] clock(int samples) {
    return IntStream.range(0, samples).mapToDouble(row -> row).toArray();
  }

  @ParameterizedTest
  @CsvSource({"-0.5,199999.5,100", "1234.5,77234.5,38", "10.5,60.5,500"})
  void eachPixelKeepsItsLowestAndHighestSample(double from, double to, int pixels) {
    Random random = new Random(1);
    float[] values = new float[200_000];
    for (int row = 0; row < values.length; row++) {
      values[row] = (float) random.nextGaussian();
    }
    Curve.Points points =
        new Curve(new Signal(clock(values.length), values)).between(from, to, pixels);
    Set<Integer> expected = new TreeSet<>();
    IntStream.rangeClosed((int) Math.ceil(from), (int) to)
        .boxed()
        .collect(Collectors.groupingBy(row -> (int) ((row - from) / (to - from) * pixels)))
        .values()
        .forEach(
            rows -> {
              expected.add(Collections.min(rows, Comparator.comparingDouble(row -> values[row])));
              expected.add(Collections.max(rows, Comparator.comparingDouble(row -> values[row])));
            });
    assertThat(
            Arrays.stream(points.times())
                .filter(time -> time > from && time < to)
                .mapToObj(time -> (int) time))
        .containsExactlyElementsOf(expected);
    for (int i = 0; i < points.times().length; i++) {
      assertThat((float) points.values()[i]).isEqualTo(values[(int) points.times()[i]]);
    }
  }

  @Test
  void lostValuesLeaveAGapButASlowerClockDoesNot() {
    float[] values = new float[1000];
    for (int row = 0; row < values.length; row++) {
      values[row] = row % 10 != 0 || (row > 500 && row < 600) ? Float.NaN : 1;
    }
    Curve.Points points = new Curve(new Signal(clock(1000), values)).between(0, 1000, 500);
    assertThat(
            IntStream.range(0, points.times().length)
                .filter(i -> Double.isNaN(points.values()[i]))
                .mapToObj(i -> points.times()[i]))
        .containsExactly(550.0);
  }
}
