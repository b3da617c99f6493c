package org.tokawatch.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Numbers are written with the fewest digits that read back to the same value. */
final class CsvTableWriter implements TableWriter {
  private final CsvWriter csv;

  CsvTableWriter(Path file, char separator, List<Column> columns) throws IOException {
    csv = CsvWriter.builder().fieldSeparator(separator).lineDelimiter(LineDelimiter.LF).build(file);
    csv.writeRecord(columns.stream().map(column -> Cells.guard(column.header())).toList());
  }

  @Override
  public void add(int rows, List<Values> columns) {
    String[] cells = new String[columns.size()];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < cells.length; column++) {
        Object cell = columns.get(column).at(row);
        cells[column] =
            TableWriter.isMissing(cell)
                ? ""
                : cell instanceof String text ? Cells.guard(text) : cell.toString();
      }
      csv.writeRecord(cells);
    }
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
