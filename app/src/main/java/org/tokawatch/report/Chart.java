package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A figure, which the page's script draws.
 *
 * @param shades a square of values from 0 to 1 to colour the background by, in rows from the bottom
 *     left; or none
 */
record Chart(String title, String caption, Axis x, Axis y, List<Series> series, double[] shades)
    implements Block {
  Chart(String title, String caption, Axis x, Axis y, List<Series> series) {
    this(title, caption, x, y, series, new double[0]);
  }

  /**
   * An axis of numbers or, given names, of categories.
   *
   * @param scale linear, tight, log or percent; a tight axis need not reach 0, and a percent axis
   *     takes shares from 0 to 1
   * @param ends its two ends, or none
   * @param band two values to shade between, or none
   */
  record Axis(
      String label, String scale, List<String> categories, List<Double> band, List<Double> ends) {
    static Axis tight(String label) {
      return new Axis(label, "tight", List.of(), List.of(), List.of());
    }

    static Axis linear(String label) {
      return new Axis(label, "linear", List.of(), List.of(), List.of());
    }

    static Axis log(String label) {
      return new Axis(label, "log", List.of(), List.of(), List.of());
    }

    static Axis percent(String label) {
      return new Axis(label, "percent", List.of(), List.of(), List.of());
    }

    static Axis named(String label, List<String> categories) {
      return new Axis(label, "linear", categories, List.of(), List.of());
    }

    Axis shading(double from, double to) {
      return new Axis(label, scale, categories, List.of(from, to), ends);
    }

    Axis between(double from, double to) {
      return new Axis(label, scale, categories, band, List.of(from, to));
    }
  }

  /** How a series is drawn. Series of one name share a colour. */
  enum Mark {
    LINE,
    DASHED,
    POINTS,
    /** Small points, for a cloud. */
    DOTS,
    /** Black points so close together that they make a curve. */
    TRAIL,
    BARS
  }

  /** Points, of which those with a NaN are gaps. */
  record Series(String name, Mark mark, double[] x, double[] y) {
    static Series of(String name, Mark mark, double[] x, DoubleUnaryOperator y) {
      return new Series(name, mark, x, Arrays.stream(x).map(y).toArray());
    }

    static <T> Series of(
        String name, Mark mark, List<T> items, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
      return new Series(
          name,
          mark,
          items.stream().mapToDouble(x).toArray(),
          items.stream().mapToDouble(y).toArray());
    }
  }

  /** Counts of each list of values in the same 30 bins, drawn as steps. */
  static Chart histogram(
      String title, String caption, String label, String counted, Map<String, double[]> values) {
    DoubleSummaryStatistics range =
        values.values().stream().flatMapToDouble(Arrays::stream).summaryStatistics();
    int bins = 30;
    double width = Math.max(1e-9, range.getMax() - range.getMin()) / bins;
    double[] edges =
        IntStream.range(0, 2 * bins + 2)
            .mapToDouble(i -> range.getMin() + width * Math.floorDiv(i, 2))
            .toArray();
    List<Series> series = new ArrayList<>();
    values.forEach(
        (name, members) -> {
          double[] heights = new double[edges.length];
          for (double value : members) {
            int bin = Math.min(bins - 1, (int) ((value - range.getMin()) / width));
            heights[2 * bin + 2] = ++heights[2 * bin + 1];
          }
          series.add(new Series(name, Mark.LINE, edges, heights));
        });
    return new Chart(title, caption, Axis.linear(label), Axis.linear(counted), series);
  }

  /**
   * A map of missing data, from the share that each signal lacks of each shot. It shows one shot in
   * so many.
   */
  static Chart gaps(
      String shots, String caption, List<String> signals, List<double[]> shares, int stride) {
    record Gap(int shot, int signal, double share) {}
    List<Gap> gaps =
        IntStream.range(0, signals.size())
            .boxed()
            .flatMap(
                signal ->
                    IntStream.iterate(
                            0, shot -> shot < shares.get(signal).length, shot -> shot + stride)
                        .mapToObj(shot -> new Gap(shot, signal, shares.get(signal)[shot])))
            .toList();
    return new Chart(
        "Missing data",
        caption,
        Axis.linear(shots)
            .between(0, shares.stream().mapToInt(each -> each.length).max().orElse(1)),
        Axis.named("", signals),
        List.of(
            Series.of(
                "absent",
                Mark.POINTS,
                gaps.stream().filter(gap -> gap.share == 1).toList(),
                Gap::shot,
                Gap::signal),
            Series.of(
                "partly missing",
                Mark.POINTS,
                gaps.stream().filter(gap -> gap.share > 0.25 && gap.share < 1).toList(),
                Gap::shot,
                Gap::signal)));
  }

  /** The figure's data, for the template. */
  public String json() {
    return Json.embedded(
        new Data(
            title,
            x,
            y,
            series,
            Arrays.stream(shades).mapToLong(shade -> Math.round(255 * shade)).toArray()));
  }

  private record Data(String title, Axis x, Axis y, List<Series> series, long[] shades) {}
}
