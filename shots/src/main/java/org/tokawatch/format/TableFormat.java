package org.tokawatch.format;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.tokawatch.base.BadInputException;

/** The kinds of table file, told apart by extension. */
public enum TableFormat {
  CSV,
  PARQUET;

  public static Optional<TableFormat> of(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "csv", "tsv" -> Optional.of(CSV);
      case "parquet", "pq" -> Optional.of(PARQUET);
      default -> Optional.empty();
    };
  }

  /** The format to write a file in. */
  public static TableFormat forWriting(Path file) {
    return of(file)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Cannot tell what to write to "
                        + file
                        + ". End its name with .csv or .parquet."));
  }
}
