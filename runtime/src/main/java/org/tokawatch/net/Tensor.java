package org.tokawatch.net;

/**
 * Values that pass between operations: a row for each step of each sequence, in order of step. Rows
 * are padded with zeros to whole vectors.
 *
 * @param columns where each channel is in a row
 * @param stride the length of a row
 * @param batch the number of sequences
 * @param pooled whether each sequence has one row, not one for each step
 */
public record Tensor(int[] columns, int stride, int batch, boolean pooled, float[] values) {
  public int width() {
    return columns.length;
  }

  /** The columns up to the last that is in use. */
  public int depth() {
    return columns[columns.length - 1] + 1;
  }

  public int rows(int steps) {
    return pooled ? batch : steps * batch;
  }

  /** Where a step of a sequence starts. */
  public int at(int step, int sequence) {
    return (step * batch + sequence) * stride;
  }
}
