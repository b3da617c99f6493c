package org.tokawatch.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;

/** Makes {@link CsvLine}s of the parser's cells. It never writes over a line that it has made. */
final class CsvCollector extends CsvCallbackHandler<CsvLine> {
  private static final int CHARACTERS = 1 << 14;
  private static final int CELLS = 1 << 11;

  private char[] characters = new char[CHARACTERS];
  private int[] bounds = new int[CELLS];
  private int first;
  private int last;
  private long number;

  /** Of the line that is being read. */
  long lineNumber() {
    return number;
  }

  @Override
  protected void beginRecord(long lineNumber) {
    number = lineNumber;
    first = last;
  }

  @Override
  protected void addField(char[] source, int offset, int length, boolean quoted) {
    int from = offset;
    int to = offset + length;
    while (from < to && isSpace(source[from])) {
      from++;
    }
    while (from < to && isSpace(source[to - 1])) {
      to--;
    }
    if (last + 1 == bounds.length || bounds[last] + length > characters.length) {
      moveLine(length);
    }
    System.arraycopy(source, from, characters, bounds[last], to - from);
    bounds[last + 1] = bounds[last] + to - from;
    last++;
  }

  /** To new arrays, with room for so many more characters. */
  private void moveLine(int room) {
    int start = bounds[first];
    int length = Math.max(CHARACTERS, 2 * (bounds[last] - start + room));
    characters = Arrays.copyOfRange(characters, start, start + length);
    bounds = Arrays.copyOfRange(bounds, first, first + Math.max(CELLS, 2 * (last - first + 1)));
    last -= first;
    first = 0;
    for (int cell = 0; cell <= last; cell++) {
      bounds[cell] -= start;
    }
  }

  private static boolean isSpace(char character) {
    return character <= ' ' || character == '\u00a0';
  }

  @Override
  protected void setComment(char[] source, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return last - first;
  }

  @Override
  protected CsvLine buildRecord() {
    return new CsvLine(characters, bounds, first, last - first, number);
  }
}
