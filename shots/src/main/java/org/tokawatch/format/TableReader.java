package org.tokawatch.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.tokawatch.base.BadInputException;

/** Steps through the rows of a table. Problems are {@link BadInputException}s. */
public interface TableReader extends AutoCloseable {

  /** The most columns in a table. */
  int MOST_COLUMNS = 2000;

  /** Columns that can still be read, by any thread, after the table is closed. */
  @FunctionalInterface
  interface Slices {
    void copy(int column, int from, int count, float[] into, int to);
  }

  static TableReader open(Path file, String key) {
    return open(file, key, ReadingRules.NONE);
  }

  /**
   * Opens a table by its extension, or a workbook's first; any other is read as text.
   *
   * @param key a column that the header has, by which it is told from a title above it
   */
  static TableReader open(Path file, String key, ReadingRules rules) {
    return find(file, rules.naming(key))
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has no '%s' column. Give a table whose header names one, with commas, semicolons or tabs between the columns; or put its name under [rename] in a data set file."
                        .formatted(file, key)));
  }

  /** Empty if it has no header with the key. */
  static Optional<TableReader> find(Path file, Predicate<String> key) {
    try {
      if (Files.size(file) == 0) {
        throw new BadInputException(
            file + " is empty. A table needs a header and a row for each sample.");
      }
      return switch (TableFormat.of(file).orElse(TableFormat.CSV)) {
        case CSV -> CsvTableReader.open(file.toString(), () -> Files.newInputStream(file), key);
        case PARQUET -> Optional.of(ParquetTableReader.open(file));
        case EXCEL -> Workbooks.sheets(file, key, _ -> {}).values().stream().findFirst();
      };
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  List<String> headers();

  /** Moves to the next row that is not empty; false at the end. */
  boolean next();

  /** A cell as a number; NaN when it is missing, and also when it {@link #isText}. */
  double number(int column);

  /** Whether a cell holds something that is neither a number nor a way to say "missing". */
  boolean isText(int column);

  /** A cell as text; empty when it is missing. */
  String text(int column);

  /** Whether a column holds only numbers, which {@link #copyLast} can copy. */
  default boolean copiesInBulk(int column) {
    return false;
  }

  /** Whether the next row will put the earlier ones out of reach of {@link #copyLast}. */
  default boolean endsBatch() {
    return false;
  }

  /** Copies so many rows, up to and with the present one. */
  default void copyLast(int column, int count, float[] into) {
    throw new UnsupportedOperationException();
  }

  /** These columns, numbered in this order, if they need not be copied out of the file. */
  default Optional<Slices> slices(int[] columns) {
    return Optional.empty();
  }

  /** The file and the present line or row. */
  String place();

  @Override
  void close();

  /** A cell that must be a number or missing. */
  default double strictNumber(int column) {
    double value = number(column);
    if (Double.isNaN(value) && isText(column)) {
      throw notANumber(column);
    }
    return value;
  }

  default BadInputException notANumber(int column) {
    return problem(
        column,
        "is not a number. Write it with no unit or thousands separator, or leave the cell empty if the value is missing");
  }

  /** A message that shows a cell and where it is, followed by the complaint. */
  default BadInputException problem(int column, String complaint) {
    String cell = text(column);
    return new BadInputException(
        "%s, column '%s': '%s' %s."
            .formatted(
                place(),
                headers().get(column),
                cell.length() > 40 ? cell.substring(0, 40) + "..." : cell,
                complaint));
  }
}
