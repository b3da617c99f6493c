package org.tokawatch.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tokawatch.base.BadInputException;

/** Steps through the rows of a CSV or Parquet file. Problems are {@link BadInputException}s. */
public interface TableReader extends AutoCloseable {

  /** The most columns in a table. */
  int MOST_COLUMNS = 2000;

  /**
   * Opens a table by its extension; any but Parquet's is read as text.
   *
   * @param key a column that the header has, by which it is told from a title above it
   */
  static TableReader open(Path file, String key) {
    try {
      if (Files.size(file) == 0) {
        throw new BadInputException(
            file + " is empty. A table needs a header and a row for each sample.");
      }
      TableReader reader =
          TableFormat.of(file).orElse(TableFormat.CSV) == TableFormat.CSV
              ? new CsvTableReader(file, key)
              : ParquetTableReader.open(file);
      if (reader.headers().size() > MOST_COLUMNS) {
        reader.close();
        throw new BadInputException(
            file
                + " has more than "
                + MOST_COLUMNS
                + " columns, the limit. Keep the signals that you need.");
      }
      return reader;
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
