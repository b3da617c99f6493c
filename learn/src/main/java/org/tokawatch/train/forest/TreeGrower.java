package org.tokawatch.train.forest;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

/**
 * Grows one tree. A node's rows are a stretch of one array, kept in their first order so that the
 * columns are read forwards. A tally packs a weight in its low half and a positive weight in its
 * high half, so that one addition counts both.
 */
final class TreeGrower {
  /** An entry is a row's number, then four bits of bootstrap weight and one of class. */
  static final int ROW_SHIFT = 5;

  private final Forest settings;
  private final Bins bins;
  private final SplittableRandom random;
  private final SplitFinder finder;
  private final int[] features;
  private final int tried;
  private final int[] entries;
  private final int[] spare;

  private int[] splits = new int[1024];
  private float[] values = new float[1024];
  private int[] children = new int[1024];
  private int nodes = 1;

  TreeGrower(Forest settings, Bins bins, boolean[] positive, SplittableRandom random) {
    this.settings = settings;
    this.bins = bins;
    this.random = random;
    int width = bins.columns().length;
    features = IntStream.range(0, width).toArray();
    tried =
        Math.max(
            1,
            (int)
                (settings.featureShare() == 0
                    ? Math.sqrt(width)
                    : settings.featureShare() * width));
    entries = bootstrap(positive, random);
    spare = new int[entries.length];
    finder = new SplitFinder(settings.minLeaf());
  }

  private static int[] bootstrap(boolean[] positive, SplittableRandom random) {
    int rows = positive.length;
    int[] entries = new int[rows];
    for (int draw = 0; draw < rows; draw++) {
      entries[(int) (((random.nextLong() >>> 32) * rows) >>> 32)]++;
    }
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int weight = Math.min(entries[row], 15);
      entries[count] = row << ROW_SHIFT | weight << 1 | (positive[row] ? 1 : 0);
      count += -weight >>> 31;
    }
    return Arrays.copyOf(entries, count);
  }

  static long tally(int entry) {
    long weight = (entry >>> 1) & 15L;
    return weight | (weight & -(entry & 1)) << 32;
  }

  Trees grow() {
    long total = 0;
    for (int entry : entries) {
      total += tally(entry);
    }
    grow(0, 0, entries.length, total, 0);
    return Trees.one(nodes, splits, values, children);
  }

  private void grow(int node, int from, int to, long total, int depth) {
    int weight = (int) total;
    int positives = (int) (total >>> 32);
    boolean mixed = positives > 0 && positives < weight;
    if (!mixed
        || weight < 2 * settings.minLeaf()
        || depth == settings.depth()
        || nodes + 2 >= TreeEnsemble.MOST_NODES
        || !findSplit(from, to, total)) {
      splits[node] = Trees.LEAF;
      values[node] = positives / (float) weight;
      return;
    }
    if (nodes + 2 > splits.length) {
      splits = Arrays.copyOf(splits, 2 * nodes);
      values = Arrays.copyOf(values, 2 * nodes);
      children = Arrays.copyOf(children, 2 * nodes);
    }
    int left = nodes;
    nodes += 2;
    long leftTotal = finder.left;
    splits[node] = Trees.split(finder.feature, finder.missingGoesRight);
    values[node] = bins.cuts()[finder.feature][finder.bin];
    children[node] = left;
    int middle = partition(from, to);
    grow(left, from, middle, leftTotal, depth + 1);
    grow(left + 1, middle, to, total - leftTotal, depth + 1);
  }

  /** Tries features at random, and more than the usual number if none of those can split. */
  private boolean findSplit(int from, int to, long total) {
    finder.start(total);
    for (int i = 0; i < features.length && (i < tried || !finder.found()); i++) {
      int pick = i + random.nextInt(features.length - i);
      int feature = features[pick];
      features[pick] = features[i];
      features[i] = feature;
      finder.consider(feature, bins.columns()[feature], entries, from, to);
    }
    return finder.found();
  }

  private int partition(int from, int to) {
    byte[] column = bins.columns()[finder.feature];
    int turn =
        finder.missingGoesRight ? 0 : 1; // adding one wraps the missing bin round to the left
    int last = finder.bin + turn;
    int lefts = from;
    int rights = 0;
    for (int i = from; i < to; i++) {
      int entry = entries[i];
      int goesRight = (last - ((column[entry >>> ROW_SHIFT] + turn) & 0xFF)) >>> 31;
      entries[lefts] = entry;
      spare[rights] = entry;
      lefts += 1 - goesRight;
      rights += goesRight;
    }
    System.arraycopy(spare, 0, entries, lefts, rights);
    return lefts;
  }
}
