package org.tokawatch.net;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A matrix of weights within the padded array that operations read. Outside the given rows and
 * columns it is zero, and training keeps it so.
 *
 * @param height its rows, with padding
 * @param stride its columns, with padding
 */
public record WeightBlock(
    Role role, int offset, int[] rows, int height, int[] columns, int stride) {
  /** What the weights do, which settles how training starts them. */
  public enum Role {
    MATRIX,
    BIAS,
    GAIN,
    GATE_BIAS
  }

  /** Where its weights are in the padded array, row by row. */
  IntStream places() {
    return Arrays.stream(rows)
        .flatMap(row -> Arrays.stream(columns).map(column -> offset + row * stride + column));
  }
}
