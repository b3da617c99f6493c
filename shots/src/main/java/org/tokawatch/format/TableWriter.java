package org.tokawatch.format;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.tokawatch.base.AtomicFile;

/** Writes a CSV or Parquet table, a block of rows at a time. */
public interface TableWriter extends Closeable {

  /** What a column holds. */
  enum Type {
    WHOLE,
    DOUBLE,
    FLOAT,
    TEXT
  }

  /** A column's header and type. */
  record Column(String header, Type type) {}

  /** The cells of one column in one block. */
  @FunctionalInterface
  interface Values {
    /** A Long, Double, Float or String, by the column's type. NaN and "" are missing. */
    Object at(int row);
  }

  /** Writes a whole file or none, in the format that its extension names. */
  static void write(Path file, List<Column> columns, Consumer<TableWriter> rows) {
    TableFormat format = TableFormat.forWriting(file);
    char separator = file.toString().toLowerCase(Locale.ROOT).endsWith(".tsv") ? '\t' : ',';
    AtomicFile.write(
        file,
        draft -> {
          try (TableWriter writer =
              format == TableFormat.CSV
                  ? new CsvTableWriter(draft, separator, columns)
                  : new ParquetTableWriter(draft, columns)) {
            rows.accept(writer);
          }
        });
  }

  /** Adds rows, given a source of values for each column. */
  void add(int rows, List<Values> columns);

  static boolean isMissing(Object cell) {
    return cell instanceof Number number ? Double.isNaN(number.doubleValue()) : cell.equals("");
  }
}
