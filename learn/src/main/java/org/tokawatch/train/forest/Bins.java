package org.tokawatch.train.forest;

import java.util.Arrays;
import org.tokawatch.train.Examples;
import org.tokawatch.work.Workers;

/**
 * Features as one byte each, cut at quantiles.
 *
 * @param columns [feature][row]
 * @param cuts [feature][bin]: the highest value in the bin
 */
record Bins(byte[][] columns, float[][] cuts) {
  static final int COUNT = 256;

  /** The bin of missing values. */
  static final int MISSING = COUNT - 1;

  private static final int MOST_SORTED = 16_384;

  static Bins of(Examples examples, Workers workers) {
    int width = examples.width();
    int rows = examples.rows();
    Bins bins = new Bins(new byte[width][rows], new float[width][]);
    workers.forEach(width, feature -> bins.cuts[feature] = cuts(examples, feature));
    int block = 1024;
    workers.forEach(
        Math.ceilDiv(rows, block),
        part -> {
          for (int feature = 0; feature < width; feature++) {
            for (int row = part * block; row < Math.min(rows, (part + 1) * block); row++) {
              bins.columns[feature][row] =
                  (byte) bin(bins.cuts[feature], examples.features()[row * width + feature]);
            }
          }
        });
    return bins;
  }

  /** Cuts lie midway between neighbouring values. The unused ones, and the last, are infinite. */
  private static float[] cuts(Examples examples, int feature) {
    int taken = Math.min(examples.rows(), MOST_SORTED);
    float[] sorted = new float[taken];
    int present = 0;
    for (int i = 0; i < taken; i++) {
      float value =
          examples
              .features()[(int) ((long) i * examples.rows() / taken) * examples.width() + feature];
      if (!Float.isNaN(value)) {
        sorted[present++] = value;
      }
    }
    Arrays.sort(sorted, 0, present);
    float[] cuts = new float[COUNT];
    Arrays.fill(cuts, Float.POSITIVE_INFINITY);
    for (int i = 1, start = 0, bin = 0; i < present && bin < MISSING - 1; i++) {
      if (sorted[i] > sorted[i - 1] && i - start >= (present - start) / (MISSING - bin)) {
        cuts[bin++] = Math.min(sorted[i - 1] / 2 + sorted[i] / 2, Math.nextDown(sorted[i]));
        start = i;
      }
    }
    return cuts;
  }

  /** A binary search with no branch to mispredict: a negative difference sets the sign bit. */
  private static int bin(float[] cuts, float value) {
    int bin = 0;
    for (int half = COUNT / 2; half > 0; half /= 2) {
      bin += half & (Float.floatToRawIntBits(cuts[bin + half - 1] - value + 0f) >> 31);
    }
    return Float.isNaN(value) ? MISSING : Math.min(bin, MISSING - 1);
  }
}
