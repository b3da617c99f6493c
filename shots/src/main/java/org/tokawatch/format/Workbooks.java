package org.tokawatch.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;

/**
 * Excel's workbooks. A sheet is turned into text, so that it is read by the same rules as any other
 * table.
 */
public final class Workbooks {
  private Workbooks() {}

  /**
   * Each visible sheet whose header has the key column, by name. Formulas give their saved values.
   *
   * @param lacking is given the name of each other visible sheet that is not blank
   */
  public static Map<String, TableReader> sheets(
      Path file, Predicate<String> key, Consumer<String> lacking) {
    Map<String, TableReader> tables = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(file.toFile());
        ReadableWorkbook workbook = new ReadableWorkbook(file.toFile())) {
      ReadLimits limits = new ReadLimits(Files.size(file));
      zip.stream().forEach(entry -> limits.unpack((double) entry.getSize()));
      for (Sheet sheet :
          workbook
              .getSheets()
              .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
              .toList()) {
        byte[] text = text(sheet, limits);
        CsvTableReader.open(
                file + ", sheet " + sheet.getName(), () -> new ByteArrayInputStream(text), key)
            .ifPresentOrElse(
                table -> tables.put(sheet.getName(), table),
                () -> {
                  if (text.length > 0) {
                    lacking.accept(sheet.getName());
                  }
                });
      }
      return tables;
    } catch (BadInputException e) {
      throw e.at(file);
    } catch (FileSystemException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (IOException | RuntimeException e) {
      throw new BadInputException(
          file + " is cut off, damaged or not an Excel workbook. Save it again as .xlsx or CSV.",
          e);
    }
  }

  /** A row keeps its number as its line's. */
  private static byte[] text(Sheet sheet, ReadLimits limits) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Stream<Row> rows = sheet.openStream();
        CsvWriter csv = CsvWriter.builder().fieldSeparator(';').build(bytes)) {
      int line = 1;
      int width = 0;
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); line++) {
        Row row = each.next();
        width = Math.max(width, row.getCellCount());
        limits.unpack(width + Math.max(0.0, row.getRowNum() - line));
        for (; line < row.getRowNum(); line++) {
          csv.writeRecord("");
        }
        csv.writeRecord(
            IntStream.range(0, width)
                .mapToObj(column -> row.getOptionalCell(column).map(Workbooks::text).orElse(""))
                .toList());
      }
    }
    return bytes.toByteArray();
  }

  private static String text(Cell cell) {
    return cell.getType() == CellType.ERROR ? "" : cell.getText().replaceAll("\\R", " ");
  }
}
