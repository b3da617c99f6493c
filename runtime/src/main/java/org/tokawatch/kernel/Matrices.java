package org.tokawatch.kernel;

/** Products and transposes of matrices that lie inside float arrays. */
public final class Matrices {
  private static final int WIDTH = Lanes.WIDTH;
  private static final boolean MANY_REGISTERS =
      WIDTH == 16 || System.getProperty("os.arch").equals("aarch64");

  /** So many rows of B are used by every row of A before the next are touched. */
  private static final int DEPTH = 128;

  private Matrices() {}

  /**
   * Adds A B to C. Each entry is summed in the order of the depth, so it has the same bits however
   * many rows are computed with it.
   *
   * @param columns of B and C; a multiple of {@link Lanes#WIDTH}
   * @param aRow the distance between A's rows
   * @param aStep the distance between entries in a row of A; swap it with {@code aRow} to transpose
   *     A
   */
  public static void multiplyAdd(
      int rows,
      int columns,
      int depth,
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int bRow,
      float[] c,
      int cAt,
      int cRow) {
    int tiled = rows - rows % 4;
    for (int k = 0; k < depth && tiled > 0; k += DEPTH) {
      int part = Math.min(DEPTH, depth - k);
      for (int column = 0, vectors; column < columns; column += vectors * WIDTH) {
        int left = (columns - column) / WIDTH;
        vectors = left >= 4 && MANY_REGISTERS ? 4 : left == 4 ? 2 : Math.min(left, 3);
        int j = bAt + k * bRow + column;
        for (int row = 0; row < tiled; row += 4) {
          int i = aAt + row * aRow + k * aStep;
          int at = cAt + row * cRow + column;
          switch (vectors) {
            case 4 -> Tiles.fourByFour(part, a, i, aRow, aStep, b, j, bRow, c, at, cRow);
            case 3 -> Tiles.fourByThree(part, a, i, aRow, aStep, b, j, bRow, c, at, cRow);
            case 2 -> Tiles.fourByTwo(part, a, i, aRow, aStep, b, j, bRow, c, at, cRow);
            default -> Tiles.fourByOne(part, a, i, aRow, aStep, b, j, bRow, c, at, cRow);
          }
        }
      }
    }
    for (int row = tiled; row < rows; row++) {
      int column = 0;
      for (; column + 4 * WIDTH <= columns; column += 4 * WIDTH) {
        Tiles.oneByFour(
            depth, a, aAt + row * aRow, aStep, b, bAt + column, bRow, c, cAt + row * cRow + column);
      }
      for (; column < columns; column += WIDTH) {
        Tiles.oneByOne(
            depth, a, aAt + row * aRow, aStep, b, bAt + column, bRow, c, cAt + row * cRow + column);
      }
    }
  }

  /** Writes a matrix, times a factor, with its rows as columns. */
  public static void transpose(
      int rows,
      int columns,
      float factor,
      float[] source,
      int from,
      int fromRow,
      float[] target,
      int to,
      int toRow) {
    for (int first = 0; first < rows; first += 16) {
      int last = Math.min(first + 16, rows);
      for (int column = 0; column < columns; column++) {
        int start = to + column * toRow;
        for (int row = first; row < last; row++) {
          target[start + row] = factor * source[from + row * fromRow + column];
        }
      }
    }
  }
}
