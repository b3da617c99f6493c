package org.tokawatch.live;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.feature.Input;
import org.tokawatch.format.Cells;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.shot.Unit;

/** What the cells of a feed's lines stand for. */
final class FeedColumns {
  /** The shot is empty if the lines have none. */
  record Sample(String shot, double time, float[] values) {}

  private final int shot;
  private final int time;
  private final int[] inputs;
  private final List<Unit> units;

  private FeedColumns(int shot, int time, int[] inputs, List<Unit> units) {
    this.shot = shot;
    this.time = time;
    this.inputs = inputs;
    this.units = units;
  }

  /** The shot, the time and so many inputs, in the predictor's units. */
  static FeedColumns inOrder(int inputs) {
    return new FeedColumns(
        0,
        1,
        IntStream.range(2, inputs + 2).toArray(),
        Collections.nCopies(inputs + 2, new Unit("", 0)));
  }

  private static List<Heading> headings(String[] cells) {
    return Arrays.stream(cells)
        .map(cell -> ReadingRules.NONE.heading(cell.replaceAll("[\"\ufeff]", "")))
        .toList();
  }

  /** Whether a line names the time or an input, and so was meant as a header. */
  static boolean isHeader(String[] cells, List<Input> inputs) {
    return headings(cells).stream()
        .map(Heading::name)
        .anyMatch(
            name ->
                name.equals(Heading.TIME)
                    || inputs.stream().anyMatch(input -> input.name().equals(name)));
  }

  /** Refuses a header that lacks the time or an input, or gives one in a unit of another kind. */
  static FeedColumns of(String[] header, List<Input> inputs) {
    List<Heading> headings = headings(header);
    return new FeedColumns(
        headings.stream().map(Heading::name).toList().indexOf(Heading.SHOT),
        find(headings, Heading.TIME, "s"),
        inputs.stream().mapToInt(input -> find(headings, input.name(), input.unit())).toArray(),
        headings.stream().map(Heading::unit).toList());
  }

  private static int find(List<Heading> headings, String name, String unit) {
    List<String> names = headings.stream().map(Heading::name).toList();
    int column = names.indexOf(name);
    if (column < 0 || column != names.lastIndexOf(name)) {
      throw new BadInputException(
          "The header needs one column for '"
              + name
              + "', and has "
              + (column < 0 ? "none. Add it." : "several. Rename the others."));
    }
    Heading heading = headings.get(column);
    if (heading.stated() && !unit.isEmpty() && !heading.unit().base().equals(unit)) {
      throw new BadInputException(
          "The header gives '%s' in '%s', but the predictor takes %s. State that unit, or a multiple of it."
              .formatted(name, heading.unit().base(), unit));
    }
    return column;
  }

  /** Empty if the line is malformed. */
  Optional<Sample> read(String[] cells) {
    if (cells.length != units.size()) {
      return Optional.empty();
    }
    float[] values = new float[inputs.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) value(cells, inputs[i]);
      if (Float.isNaN(values[i]) && !Cells.isMissing(cells[inputs[i]])) {
        return Optional.empty();
      }
    }
    double number = shot < 0 ? 0 : value(cells, shot);
    double seconds = value(cells, time);
    return Double.isFinite(number) && Double.isFinite(seconds)
        ? Optional.of(new Sample(shot < 0 ? "" : Cells.text(number), seconds, values))
        : Optional.empty();
  }

  private double value(String[] cells, int column) {
    return units.get(column).convert(Cells.number(cells[column].strip()));
  }
}
