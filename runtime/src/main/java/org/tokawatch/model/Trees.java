package org.tokawatch.model;

import java.util.Arrays;
import java.util.List;

/**
 * Decision trees as flat arrays with an entry for each node.
 *
 * @param roots each tree's first node
 * @param splits twice the feature that a node tests, plus 1 if missing values go right; -1 at a
 *     leaf
 * @param values a feature above this goes right; at a leaf, the tree's output
 * @param children the left child, which the right one follows; it comes after its parent
 */
public record Trees(int[] roots, int[] splits, float[] values, int[] children) {
  /** The split of a leaf. */
  public static final int LEAF = -1;

  public Trees {
    if (values.length != splits.length || children.length != splits.length) {
      throw new IllegalArgumentException("the arrays of the trees differ in length");
    }
  }

  public static int split(int feature, boolean missingGoesRight) {
    return 2 * feature + (missingGoesRight ? 1 : 0);
  }

  /** One tree, from the first nodes of these arrays. */
  public static Trees one(int nodes, int[] splits, float[] values, int[] children) {
    return new Trees(
        new int[1],
        Arrays.copyOf(splits, nodes),
        Arrays.copyOf(values, nodes),
        Arrays.copyOf(children, nodes));
  }

  /** All the given trees, in order. */
  public static Trees join(List<Trees> parts) {
    int nodes = parts.stream().mapToInt(part -> part.splits.length).reduce(0, Math::addExact);
    int[] roots = new int[parts.stream().mapToInt(part -> part.roots.length).sum()];
    Trees all = new Trees(roots, new int[nodes], new float[nodes], new int[nodes]);
    int tree = 0;
    int first = 0;
    for (Trees part : parts) {
      for (int root : part.roots) {
        roots[tree++] = first + root;
      }
      for (int node = 0; node < part.splits.length; node++) {
        all.splits[first + node] = part.splits[node];
        all.values[first + node] = part.values[node];
        all.children[first + node] = part.splits[node] == LEAF ? 0 : first + part.children[node];
      }
      first += part.splits.length;
    }
    return all;
  }
}
