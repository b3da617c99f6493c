package org.tokawatch.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.StateCard;

/** A table for a report or the console. The first cell of a row names it. */
public record Table(String title, String caption, List<String> header, List<Row> rows)
    implements Block {
  /** A muted row is there for reference, as a baseline is. */
  public record Row(boolean muted, List<Cell> cells) {
    /** Some names, then some figures. */
    public static Row of(List<String> names, List<Cell> figures) {
      return new Row(false, Stream.concat(names.stream().map(Cell::of), figures.stream()).toList());
    }

    public static Row of(String... texts) {
      return new Row(false, Arrays.stream(texts).map(Cell::of).toList());
    }
  }

  /** A number behind a cell, which gets a column of its own in CSV. */
  public record Figure(String suffix, double value) {}

  /** A figure, with its counts or interval in smaller print. */
  public record Cell(String text, String detail, List<Figure> figures) {
    public Cell(String text, String detail) {
      this(text, detail, List.of());
    }

    /** Its numbers, for the template to hand to the CSV download. */
    public String json() {
      return figures.isEmpty() ? "" : Json.embedded(figures);
    }

    public static Cell of(String text) {
      return new Cell(text, "");
    }

    public static Cell of(Rate rate) {
      return rate.total() == 0
          ? of("not measurable")
          : new Cell(
              Text.percent(rate.value()),
              "%d of %d; %s to %s"
                  .formatted(
                      rate.count(),
                      rate.total(),
                      Text.percent(rate.low()),
                      Text.percent(rate.high())),
              List.of(
                  new Figure("", rate.value()),
                  new Figure(" count", rate.count()),
                  new Figure(" total", rate.total()),
                  new Figure(" low", rate.low()),
                  new Figure(" high", rate.high())));
    }

    public static Cell of(Difference difference) {
      return difference.shots() == 0
          ? of("not measurable")
          : new Cell(
              points(difference.value()),
              points(difference.low()) + " to " + points(difference.high()),
              List.of(
                  new Figure("", difference.value()),
                  new Figure(" low", difference.low()),
                  new Figure(" high", difference.high())));
    }

    static Cell share(double share) {
      return new Cell(Text.percent(share), "", List.of(new Figure("", share)));
    }

    /** The median of some durations, with their spread. */
    public static Cell times(Quantiles times) {
      return times.count() == 0
          ? Cell.of("none")
          : new Cell(
              Durations.format(times.median()),
              "8 in 10 from "
                  + Durations.format(times.at(0.1))
                  + " to "
                  + Durations.format(times.at(0.9)),
              List.of(
                  new Figure(" s", times.median()),
                  new Figure(" p10 s", times.at(0.1)),
                  new Figure(" p90 s", times.at(0.9))));
    }

    public static Cell of(StateCard.Estimate estimate) {
      return new Cell(
          Text.fixed(estimate.value(), 3),
          Double.isNaN(estimate.low())
              ? ""
              : Text.fixed(estimate.low(), 3) + " to " + Text.fixed(estimate.high(), 3),
          List.of(
              new Figure("", estimate.value()),
              new Figure(" low", estimate.low()),
              new Figure(" high", estimate.high())));
    }

    private static String points(double share) {
      return (share > 0 ? "+" : "") + Text.fixed(100 * share, 1);
    }

    String plain() {
      return detail.isEmpty() ? text : text + " (" + detail + ")";
    }
  }

  /** The table as lines of aligned text. */
  public List<String> lines() {
    List<List<String>> all =
        Stream.concat(
                Stream.of(header),
                rows.stream().map(row -> row.cells.stream().map(Cell::plain).toList()))
            .toList();
    int[] widths =
        IntStream.range(0, header.size())
            .map(column -> all.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    return all.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column ->
                            row.get(column) + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(Collectors.joining("   "))
                    .stripTrailing())
        .toList();
  }
}
