package org.tokawatch.format;

import java.nio.file.Path;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/** The kinds of table file, told apart by extension. */
public enum TableFormat {
  CSV,
  PARQUET,
  EXCEL;

  public static Optional<TableFormat> of(Path file) {
    return switch (Text.extension(file)) {
      case "csv", "tsv" -> Optional.of(CSV);
      case "parquet", "pq" -> Optional.of(PARQUET);
      case "xlsx", "xlsm", "xls" -> Optional.of(EXCEL);
      default -> Optional.empty();
    };
  }

  /** The format to write a file in. */
  public static TableFormat forWriting(Path file) {
    return of(file)
        .filter(format -> format != EXCEL)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Cannot tell what to write to "
                        + file
                        + ". End its name with .csv or .parquet."));
  }
}
