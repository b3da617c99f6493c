package org.tokawatch.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;

/**
 * Collects one line's cells, trimmed, in a buffer that is reused so that numbers make no strings.
 */
final class CsvLine extends CsvCallbackHandler<CsvLine> {
  private char[] characters = new char[1024];
  private int[] ends = new int[64];
  private int cells;
  private long number;

  @Override
  protected void beginRecord(long lineNumber) {
    number = lineNumber;
    cells = 0;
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
    if (cells + 1 == ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
    }
    int start = ends[cells];
    if (start + length > characters.length) {
      characters = Arrays.copyOf(characters, 2 * (start + length));
    }
    System.arraycopy(source, from, characters, start, to - from);
    ends[++cells] = start + to - from;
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
    return cells;
  }

  @Override
  protected CsvLine buildRecord() {
    return this;
  }

  long lineNumber() {
    return number;
  }

  int cells() {
    return cells;
  }

  /** Whether every cell from this one on is empty. */
  boolean isBlankFrom(int cell) {
    return cell >= cells || ends[cell] == ends[cells];
  }

  boolean isComment() {
    return !isBlankFrom(0) && characters[0] == '#' && !Cells.isMissing(text(0));
  }

  String text(int cell) {
    return new String(characters, ends[cell], ends[cell + 1] - ends[cell]);
  }

  double number(int cell) {
    return Cells.number(characters, ends[cell], ends[cell + 1]);
  }
}
