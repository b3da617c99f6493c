package org.tokawatch.format;

import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.Validity;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Decimals;

/** A Parquet table, decoded a batch at a time. Columns of lists, dates or blobs are passed over. */
final class ParquetTableReader implements TableReader {
  /** Held so that the level, which silences the library's chatter, is not collected. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  static {
    LIBRARY_LOG.setLevel(Level.SEVERE);
  }

  private static final int BATCH = 8192;

  private final Path file;
  private final ParquetBytes bytes;
  private final ParquetFileReader parquet;
  private final List<String> headers;
  private final ColumnReaders readers;
  private final float[] @Nullable [] floats; // the columns that are floats already
  private final double[][] numbers; // [column][row of the batch]
  private final @Nullable String[] @Nullable [] texts;
  private int batchSize;
  private int row;
  private long rowNumber;

  static ParquetTableReader open(Path file) {
    try {
      return new ParquetTableReader(file);
    } catch (AccessDeniedException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (BadInputException e) {
      throw e.at(file);
    } catch (IOException | RuntimeException e) {
      throw damaged(file, e);
    }
  }

  private ParquetTableReader(Path file) throws IOException {
    this.file = file;
    bytes = new ParquetBytes(file);

    parquet = ParquetFileReader.open(bytes);
    for (RowGroup group : parquet.getFileMetaData().rowGroups()) {
      for (ColumnChunk chunk : group.columns()) {
        bytes.requireWholePages(chunk);
      }
    }
    headers =
        parquet.getFileSchema().getColumns().stream()
            .filter(ParquetTableReader::isPlain)
            .map(ColumnSchema::name)
            .toList();
    readers =
        parquet
            .buildColumnReaders(ColumnProjection.columns(headers.toArray(String[]::new)))
            .batchSize(BATCH)
            .build();
    floats = new float[headers.size()][];
    numbers = new double[headers.size()][0];
    new ReadLimits(Files.size(file))
        .unpack(4.0 * parquet.getFileMetaData().numRows() * headers.size());
    texts = new String[headers.size()][];
  }

  private static boolean isPlain(ColumnSchema column) {
    LogicalType logical = column.logicalType();
    return column.maxRepetitionLevel() == 0
        && column.fieldPath().toString().equals(column.name())
        && switch (column.type()) {
          case BOOLEAN, FLOAT, DOUBLE -> true;
          case INT32, INT64 ->
              !(logical instanceof LogicalType.TimestampType
                  || logical instanceof LogicalType.DateType
                  || logical instanceof LogicalType.TimeType);
          case BYTE_ARRAY -> !(logical instanceof LogicalType.DecimalType);
          case FIXED_LEN_BYTE_ARRAY ->
              logical instanceof LogicalType.Float16Type
                  || logical instanceof LogicalType.DecimalType;
          case INT96 -> false;
        };
  }

  private static BadInputException damaged(Path file, Exception cause) {
    for (Throwable deeper = cause; deeper != null; deeper = deeper.getCause()) {
      if (deeper instanceof OutOfMemoryError shortage) {
        throw shortage;
      }
    }
    return new BadInputException(
        file + " is cut off, damaged or not a Parquet table. Copy or write it again.", cause);
  }

  @Override
  public List<String> headers() {
    return headers;
  }

  @Override
  public boolean next() {
    rowNumber++;
    row++;
    try {
      while (row >= batchSize) {
        if (!readers.nextBatch()) {
          return false;
        }
        batchSize = readers.getRecordCount();
        bytes.decoded(batchSize / (double) parquet.getFileMetaData().numRows());
        row = 0;
        for (int column = 0; column < headers.size(); column++) {
          decode(column, readers.getColumnReader(headers.get(column)));
        }
      }
      return true;
    } catch (RuntimeException e) {
      throw damaged(file, e);
    }
  }

  private void decode(int column, ColumnReader reader) {
    if (numbers[column].length < batchSize
        && reader.getColumnSchema().type() != PhysicalType.FLOAT) {
      numbers[column] = new double[batchSize];
    }
    double[] values = numbers[column];
    ColumnSchema schema = reader.getColumnSchema();
    Validity validity = reader.getLeafValidity();
    switch (schema.type()) {
      case DOUBLE -> System.arraycopy(reader.getDoubles(), 0, values, 0, batchSize);
      case FLOAT -> {
        float[] own = reader.getFloats();
        for (int i = 0; validity.hasNulls() && i < batchSize; i++) {
          own[i] = validity.isNull(i) ? Float.NaN : own[i];
        }
        floats[column] = own;
        return;
      }
      case INT32 -> {
        int[] ints = reader.getInts();
        fill(values, i -> ints[i]);
      }
      case INT64 -> {
        long[] longs = reader.getLongs();
        fill(values, i -> (double) longs[i]);
      }
      case BOOLEAN -> {
        boolean[] booleans = reader.getBooleans();
        fill(values, i -> booleans[i] ? 1 : 0);
      }
      case FIXED_LEN_BYTE_ARRAY -> {
        byte[][] raw = reader.getBinaries();
        fill(
            values,
            i ->
                validity.isNull(i)
                    ? Double.NaN
                    : schema.logicalType() instanceof LogicalType.DecimalType
                        ? new BigInteger(raw[i]).doubleValue()
                        : Float.float16ToFloat((short) (raw[i][1] << 8 | (raw[i][0] & 0xFF))));
      }
      default -> texts[column] = reader.getStrings();
    }
    if (schema.logicalType() instanceof LogicalType.DecimalType decimal) {
      fill(values, i -> values[i] / Math.pow(10, decimal.scale()));
    }
    for (int i = 0; validity.hasNulls() && i < batchSize; i++) {
      if (validity.isNull(i)) {
        values[i] = Double.NaN;
      }
    }
  }

  private void fill(double[] values, IntToDoubleFunction value) {
    for (int i = 0; i < batchSize; i++) {
      values[i] = value.applyAsDouble(i);
    }
  }

  @Override
  public double number(int column) {
    if (texts[column] == null) {
      float[] own = floats[column];
      return own == null ? numbers[column][row] : Decimals.widened(own[row]);
    }
    return Cells.number(text(column));
  }

  @Override
  public boolean isText(int column) {
    return texts[column] != null && Double.isNaN(number(column)) && !Cells.isMissing(text(column));
  }

  @Override
  public String text(int column) {
    @Nullable String[] strings = texts[column];
    if (strings != null) {
      return Objects.requireNonNullElse(strings[row], "").strip();
    }
    return Cells.text(number(column));
  }

  @Override
  public boolean copiesInBulk(int column) {
    return parquet.getFileSchema().getColumn(headers.get(column)).type() != PhysicalType.BYTE_ARRAY;
  }

  @Override
  public boolean endsBatch() {
    return row == batchSize - 1;
  }

  @Override
  public void copyLast(int column, int count, float[] into) {
    float[] own = floats[column];
    if (own != null) {
      System.arraycopy(own, row + 1 - count, into, 0, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      into[i] = (float) numbers[column][row + 1 - count + i];
    }
  }

  @Override
  public String place() {
    return file + ", row " + rowNumber;
  }

  @Override
  public void close() {
    try {
      readers.close();
      parquet.close();
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }
}
