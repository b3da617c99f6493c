package org.tokawatch.layout;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.tokawatch.arrays.Elements;
import org.tokawatch.arrays.NamedArray;
import org.tokawatch.format.Cells;
import org.tokawatch.format.TableReader;

/** Arrays of one length, read as the columns of a table. */
final class ArrayTable implements TableReader {
  /** A header, which may state a unit, and a value for each row. */
  record ArrayColumn(String header, Elements values) {
    static final List<String> UNIT_NAMES = List.of("units", "unit", "Unit", "Units");

    /** With the unit that the array states. */
    static ArrayColumn of(String name, NamedArray array, Elements values) {
      String unit =
          UNIT_NAMES.stream()
              .map(array.attributes()::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("")
              .replaceAll("[\\[\\]()]", "")
              .strip();
      return new ArrayColumn(
          unit.isEmpty() || name.endsWith("]") ? name : name + " [" + unit + "]", values);
    }

    static ArrayColumn constant(String header, double value) {
      return new ArrayColumn(header, _ -> value);
    }

    static ArrayColumn constant(String header, String value) {
      return new ArrayColumn(header, Elements.texts(_ -> value));
    }

    /** The first value as a number, though it may be stored as text. */
    double first() {
      return number(values, 0);
    }
  }

  private final String place;
  private final List<String> headers;
  private final Elements[] columns;
  private final int rows;
  private int row = -1;

  ArrayTable(String place, List<ArrayColumn> columns, int rows) {
    this.place = place;
    this.rows = rows;
    headers = columns.stream().map(ArrayColumn::header).toList();
    this.columns = columns.stream().map(ArrayColumn::values).toArray(Elements[]::new);
  }

  @Override
  public List<String> headers() {
    return headers;
  }

  @Override
  public boolean next() {
    if (row + 1 == rows) {
      return false;
    }
    row++;
    return true;
  }

  @Override
  public double number(int column) {
    return number(columns[column], row);
  }

  private static double number(Elements values, int row) {
    String text = values.text(row);
    return text == null ? values.at(row) : Cells.number(text);
  }

  @Override
  public boolean isText(int column) {
    return columns[column].text(row) != null
        && Double.isNaN(number(column))
        && !Cells.isMissing(text(column));
  }

  @Override
  public String text(int column) {
    String text = columns[column].text(row);
    return text != null ? text : Cells.text(number(column));
  }

  @Override
  public boolean copiesInBulk(int column) {
    return rows > 0 && columns[column].text(0) == null;
  }

  @Override
  public void copyLast(int column, int count, float[] into) {
    columns[column].copy(row + 1 - count, count, into, 0);
  }

  @Override
  public Optional<Slices> slices(int[] wanted) {
    List<Elements> kept = Arrays.stream(wanted).mapToObj(column -> columns[column]).toList();
    return kept.stream().allMatch(Elements::mapped)
        ? Optional.of(
            (signal, from, count, into, to) -> kept.get(signal).copy(from, count, into, to))
        : Optional.empty();
  }

  @Override
  public String place() {
    return place + ", row " + (row + 1);
  }

  @Override
  public void close() {}
}
