package org.tokawatch.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.shot.Unit;

/**
 * A table in text. The header is the first line that has the key column under one of the usual
 * separators, which settles the separator too. Where that is not a comma, decimals may be.
 */
final class CsvTableReader implements TableReader {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int LINES_BEFORE_HEADER = 100;

  /** The cells that are cut out of the text while earlier ones are turned into numbers. */
  private static final int CELLS_AHEAD = 1 << 15;

  /** Where the text comes from. */
  @FunctionalInterface
  interface Bytes {
    InputStream open() throws IOException;
  }

  private final String file;
  private final char separator;
  private final CsvReader<CsvLine> reader;
  private final CsvCollector collector = new CsvCollector();
  private final ReadAhead<CsvLine> lines;
  private final List<String> headers;
  private final int namedColumns;
  private CsvLine line;
  private boolean decimalCommas;
  private String firstPointLikeThousands = "";

  private boolean readAhead;

  /** Empty if no line near the top is such a header. */
  static Optional<TableReader> open(String file, Bytes bytes, Predicate<String> key)
      throws IOException {
    char found = 0;
    long headerLine = Long.MAX_VALUE;
    for (char candidate : SEPARATORS) {
      long at = findHeader(bytes, candidate, key);
      if (at < headerLine) {
        headerLine = at;
        found = candidate;
      }
    }
    return found == 0
        ? Optional.empty()
        : Optional.of(new CsvTableReader(file, bytes, found, headerLine, key));
  }

  private CsvTableReader(
      String file, Bytes bytes, char separator, long headerLine, Predicate<String> key)
      throws IOException {
    this.file = file;
    this.separator = separator;
    reader = open(bytes, separator, collector);
    Iterator<CsvLine> all = reader.iterator();
    do {
      line = all.next();
    } while (line.lineNumber() < headerLine);
    lines = new ReadAhead<>(all, Math.ceilDiv(CELLS_AHEAD, line.cells()));
    List<String> names = cells(line);
    headers = new ArrayList<>(names);
    namedColumns =
        IntStream.range(0, headers.size()).filter(i -> !headers.get(i).isEmpty()).max().orElse(0)
            + 1;
    // A row of units may stand under the names.
    int keyColumn =
        IntStream.range(0, names.size())
            .filter(i -> key.test(names.get(i)))
            .findFirst()
            .orElseThrow();
    readAhead = next();
    if (readAhead
        && Unit.parse(bare(text(keyColumn))).filter(unit -> unit.base().equals("s")).isPresent()) {
      readAhead = false;
      IntStream.range(0, namedColumns)
          .filter(i -> !bare(text(i)).isEmpty())
          .forEach(i -> headers.set(i, names.get(i) + " [" + bare(text(i)) + "]"));
    }
  }

  private static String bare(String unit) {
    return unit.replaceAll("[\\[\\]()]", "");
  }

  private static CsvReader<CsvLine> open(Bytes bytes, char separator, CsvCollector collector)
      throws IOException {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .trimWhitespacesAroundQuotes(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .build(collector, bytes.open());
  }

  private static long findHeader(Bytes bytes, char separator, Predicate<String> key)
      throws IOException {
    try (CsvReader<CsvLine> probe = open(bytes, separator, new CsvCollector())) {
      for (CsvLine candidate : probe) {
        if (candidate.lineNumber() > LINES_BEFORE_HEADER) {
          break;
        }
        List<String> cells = cells(candidate);
        if (cells.stream().filter(cell -> !cell.isEmpty()).count() > 1
            && cells.stream().anyMatch(key)) {
          return candidate.lineNumber();
        }
      }
      return Long.MAX_VALUE;
    } catch (CsvParseException | UncheckedIOException _) {
      return Long.MAX_VALUE; // the quotes make no sense with this separator
    }
  }

  /** The cells as headings. NumPy writes its header as a comment. */
  private static List<String> cells(CsvLine line) {
    return IntStream.range(0, line.cells())
        .mapToObj(i -> i == 0 ? line.text(i).replaceFirst("^[#%]\\s*", "") : line.text(i))
        .map(Cells::unguard)
        .toList();
  }

  @Override
  public List<String> headers() {
    return headers;
  }

  @Override
  public boolean next() {
    if (readAhead) {
      readAhead = false;
      return true;
    }
    try {
      while (lines.hasNext()) {
        line = lines.next();
        if (line.isBlankFrom(0) || line.isComment() || repeatsHeader()) {
          continue;
        }
        if (line.cells() < namedColumns || !line.isBlankFrom(headers.size())) {
          throw new BadInputException(
              "%s has %s, but the header has %d. Mend or delete the line."
                  .formatted(place(), Text.count(line.cells(), "cell"), headers.size()));
        }
        return true;
      }
      return false;
    } catch (CsvParseException | UncheckedIOException e) {
      throw new BadInputException(
          place(collector.lineNumber()) + " cannot be read as CSV. Look there for a stray quote.",
          e);
    }
  }

  /** Files that were joined end to end have the header again. */
  private boolean repeatsHeader() {
    return Double.isNaN(line.number(0))
        && line.text(0).equals(headers.getFirst())
        && cells(line).equals(headers);
  }

  @Override
  public double number(int column) {
    if (column >= line.cells()) {
      return Double.NaN;
    }
    double value = line.number(column);
    return separator == ',' && !Double.isNaN(value) ? value : localNumber(column, value);
  }

  /**
   * Allows for a decimal comma or a typographic minus, and refuses to guess at 1.234 beside 0,5.
   */
  private double localNumber(int column, double plain) {
    String cell = line.text(column);
    double value = plain;
    if (Double.isNaN(plain)) {
      char[] mended =
          (separator == ',' ? cell : cell.replace(',', '.')).replace('−', '-').toCharArray();
      value = Cells.number(mended, 0, mended.length);
      decimalCommas |= !Double.isNaN(value) && cell.indexOf(',') >= 0;
    } else if (firstPointLikeThousands.isEmpty()
        && cell.length() > 4
        && cell.charAt(cell.length() - 4) == '.'
        && Math.abs(plain) >= 1
        && Math.abs(plain) < 1000) {
      firstPointLikeThousands = place() + ": '" + cell + "'";
    }
    if (decimalCommas && !firstPointLikeThousands.isEmpty()) {
      throw new BadInputException(
          firstPointLikeThousands
              + " is ambiguous, as other numbers in the file have a decimal comma. Save it with one decimal mark and no thousands separators.");
    }
    return value;
  }

  @Override
  public boolean isText(int column) {
    return Double.isNaN(number(column))
        && !text(column).isEmpty()
        && !Cells.isMissing(line.text(column));
  }

  @Override
  public String text(int column) {
    return column < line.cells() ? Cells.unguard(line.text(column)) : "";
  }

  @Override
  public String place() {
    return place(line.lineNumber());
  }

  private String place(long lineNumber) {
    return file + ", line " + lineNumber;
  }

  @Override
  public void close() {
    try (reader) {
      lines.close();
    } catch (IOException e) {
      throw BadInputException.cannot("read", Path.of(file), e);
    }
  }
}
