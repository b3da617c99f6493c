package org.tokawatch.format;

import blue.strategic.parquet.ParquetWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** Every column is optional, and a missing value is a null. */
final class ParquetTableWriter implements TableWriter {
  private final ParquetWriter<Integer> parquet;
  private List<Values> block = List.of();

  ParquetTableWriter(Path file, List<Column> columns) throws IOException {
    Types.MessageTypeBuilder schema = Types.buildMessage();
    for (Column column : columns) {
      var field =
          switch (column.type()) {
            case WHOLE -> Types.optional(PrimitiveTypeName.INT64);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
            case TEXT ->
                Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          };
      schema.addField(field.named(column.header()));
    }
    parquet =
        ParquetWriter.writeFile(
            schema.named("shots"),
            file.toFile(),
            (row, out) -> {
              for (int column = 0; column < columns.size(); column++) {
                Object cell = block.get(column).at(row);
                if (!TableWriter.isMissing(cell)) {
                  out.write(columns.get(column).header(), cell);
                }
              }
            });
  }

  @Override
  public void add(int rows, List<Values> columns) {
    block = columns;
    try {
      for (int row = 0; row < rows; row++) {
        parquet.write(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    parquet.close();
  }
}
