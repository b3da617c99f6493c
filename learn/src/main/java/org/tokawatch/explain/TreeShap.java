package org.tokawatch.explain;

import java.util.Arrays;
import java.util.List;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

/**
 * Exact interventional Shapley values of trees (Lundberg et al., 2020): a feature that is left out
 * takes its value in a background row. They sum to the output less the mean output of those rows.
 * The output is the log-odds for boosted trees, and the risk for a forest. It is for one thread.
 */
final class TreeShap {
  private static final byte UNDECIDED = 0;
  private static final byte ROW = 1;
  private static final byte BACKGROUND = 2;

  private final Trees trees;
  private final double treeWeight;
  private final List<float[]> backgrounds;
  private final byte[] sources; // where each feature must come from to reach the present node
  private final int[] decided; // the features that have a source, in the order of the path

  TreeShap(TreeEnsemble model, List<float[]> backgrounds) {
    this.backgrounds = backgrounds;
    trees = model.trees();
    treeWeight = model.link() == TreeEnsemble.Link.MEAN ? 1.0 / trees.roots().length : 1;
    sources = new byte[model.width()];
    decided = new int[model.width()];
  }

  double output(float[] row) {
    double sum = 0;
    for (int root : trees.roots()) {
      int node = root;
      while (trees.splits()[node] != Trees.LEAF) {
        node = child(node, row);
      }
      sum += trees.values()[node];
    }
    return treeWeight * sum;
  }

  /** The mean output of the background rows. */
  double baseline() {
    return backgrounds.stream().mapToDouble(this::output).average().orElseThrow();
  }

  /** A value for each feature. */
  double[] values(float[] row) {
    double[] values = new double[sources.length];
    for (int root : trees.roots()) {
      for (float[] background : backgrounds) {
        walk(root, row, background, 0, 0, values);
      }
    }
    Arrays.setAll(values, feature -> values[feature] * treeWeight / backgrounds.size());
    return values;
  }

  /** Visits each leaf that some mixture of the two rows reaches. */
  private void walk(
      int start, float[] row, float[] background, int ofRow, int ofBackground, double[] values) {
    int node = start;
    while (trees.splits()[node] != Trees.LEAF) {
      int feature = trees.splits()[node] / 2;
      int own = child(node, row);
      int other = child(node, background);
      if (own != other && sources[feature] == UNDECIDED) {
        decided[ofRow + ofBackground] = feature;
        sources[feature] = ROW;
        walk(own, row, background, ofRow + 1, ofBackground, values);
        sources[feature] = BACKGROUND;
        walk(other, row, background, ofRow, ofBackground + 1, values);
        sources[feature] = UNDECIDED;
        return;
      }
      node = sources[feature] == BACKGROUND ? other : own;
    }
    // The leaf's value times the share of orders in which all of one kind come before the other.
    double share = trees.values()[node];
    for (int i = 1; i <= ofRow; i++) {
      share = share * i / (ofBackground + i);
    }
    for (int i = 0; i < ofRow + ofBackground; i++) {
      values[decided[i]] += sources[decided[i]] == ROW ? share / ofRow : -share / ofBackground;
    }
  }

  private int child(int node, float[] row) {
    int split = trees.splits()[node];
    float value = row[split / 2];
    boolean right = Float.isNaN(value) ? split % 2 == 1 : value > trees.values()[node];
    return trees.children()[node] + (right ? 1 : 0);
  }
}
