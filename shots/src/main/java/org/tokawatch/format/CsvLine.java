package org.tokawatch.format;

/**
 * One line's cells, trimmed. They lie in arrays that lines share, so that numbers make no strings.
 */
final class CsvLine {
  private final char[] characters;
  private final int[] bounds;
  private final int first;
  private final int cells;
  private final long number;

  /** Its cells' bounds among the characters start at the given index of the bounds. */
  CsvLine(char[] characters, int[] bounds, int first, int cells, long number) {
    this.characters = characters;
    this.bounds = bounds;
    this.first = first;
    this.cells = cells;
    this.number = number;
  }

  long lineNumber() {
    return number;
  }

  int cells() {
    return cells;
  }

  private int start(int cell) {
    return bounds[first + cell];
  }

  /** Whether every cell from this one on is empty. */
  boolean isBlankFrom(int cell) {
    return cell >= cells || start(cell) == start(cells);
  }

  boolean isComment() {
    return !isBlankFrom(0) && characters[start(0)] == '#' && !Cells.isMissing(text(0));
  }

  String text(int cell) {
    return new String(characters, start(cell), start(cell + 1) - start(cell));
  }

  double number(int cell) {
    return Cells.number(characters, start(cell), start(cell + 1));
  }
}
