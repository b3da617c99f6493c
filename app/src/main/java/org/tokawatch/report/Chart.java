package org.tokawatch.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A figure, which the page's script draws. */
public record Chart(String title, String caption, Axis x, Axis y, List<Series> series)
    implements Block {
  /**
   * An axis of numbers or, given names, of categories.
   *
   * @param scale linear, log or percent; a percent axis takes shares from 0 to 1
   * @param band two values to shade between, or none
   */
  public record Axis(String label, String scale, List<String> categories, List<Double> band) {
    public static Axis linear(String label) {
      return new Axis(label, "linear", List.of(), List.of());
    }

    public static Axis log(String label) {
      return new Axis(label, "log", List.of(), List.of());
    }

    public static Axis percent(String label) {
      return new Axis(label, "percent", List.of(), List.of());
    }

    public Axis shading(double from, double to) {
      return new Axis(label, scale, categories, List.of(from, to));
    }
  }

  /** How a series is drawn. Series of one name share a colour. */
  public enum Mark {
    LINE,
    DASHED,
    POINTS,
    BARS
  }

  /** Points, of which those with a NaN are gaps. */
  public record Series(String name, Mark mark, double[] x, double[] y) {
    public static Series of(String name, Mark mark, double[] x, DoubleUnaryOperator y) {
      return new Series(name, mark, x, Arrays.stream(x).map(y).toArray());
    }
  }

  /** The figure's data, for the template. */
  public String json() {
    return Json.embedded(new Data(title, x, y, series));
  }

  private record Data(String title, Axis x, Axis y, List<Series> series) {}
}
