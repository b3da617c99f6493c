package org.tokawatch.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.Objects;
import org.tokawatch.base.BadInputException;
import org.tokawatch.kernel.Lanes;

/**
 * A random forest or boosted trees.
 *
 * <p>Which way a node sends a sample cannot be predicted, so the walk has no branches: features
 * become integers in the same order, and the comparison's sign bit is added to the child's index.
 * Eight trees are walked at once to hide the wait for each load. A leaf leads to itself.
 */
public final class TreeEnsemble implements Model {

  /** How the trees' outputs make a risk. */
  public enum Link {
    MEAN,
    LOGISTIC_OF_SUM
  }

  private static final int GROUP = 8;
  private static final int SPLIT_BITS = 14;
  private static final int SPLIT_MASK = (1 << SPLIT_BITS) - 1;

  /** The most features that trees can read. */
  public static final int MOST_FEATURES = SPLIT_MASK / 2;

  /** The most nodes in one tree. */
  public static final int MOST_NODES = 1 << (32 - SPLIT_BITS);

  private final int width;
  private final Link link;
  private final Trees trees;

  private final long[] nodes; // the threshold's key, the distance to the left child, the split
  private final float[] outputs;
  private final int[] roots; // padded to whole groups with an empty leaf
  private final int[] firstStrides; // for each group, the steps to take before looking for leaves

  @JsonCreator
  public TreeEnsemble(
      @JsonProperty("width") int width,
      @JsonProperty("link") Link link,
      @JsonProperty("trees") Trees trees) {
    BadInputException.requireRange("The number of features for trees", width, 1, MOST_FEATURES);
    this.width = width;
    this.link = link;
    this.trees = trees;
    int count = trees.splits().length;
    nodes = new long[count + 1];
    outputs = Arrays.copyOf(trees.values(), count + 1);
    int[] depths = new int[count + 1];
    for (int node = count; node >= 0; node--) {
      if (node == count || trees.splits()[node] == Trees.LEAF) {
        nodes[node] = (long) Integer.MAX_VALUE << 32;
      } else {
        int child = trees.children()[node];
        Objects.checkFromToIndex(node + 1, child, Math.min(count - 2, node + MOST_NODES - 1));
        long distance = (long) child - node;
        int split = Objects.checkIndex(trees.splits()[node], 2 * width);
        nodes[node] = (long) key(trees.values()[node]) << 32 | distance << SPLIT_BITS | split;
        depths[node] = 1 + Math.max(depths[child], depths[child + 1]);
      }
    }
    roots = new int[Lanes.roundUp(trees.roots().length, GROUP)];
    Arrays.fill(roots, count);
    firstStrides = new int[roots.length / GROUP];
    for (int tree = 0; tree < trees.roots().length; tree++) {
      roots[tree] = Objects.checkIndex(trees.roots()[tree], count);
      firstStrides[tree / GROUP] =
          Math.max(firstStrides[tree / GROUP], Math.min(depths[roots[tree]], 8));
    }
  }

  /** An integer that orders as the float does. */
  private static int key(float value) {
    int bits = Float.floatToRawIntBits(value + 0f); // the sum turns -0 into 0
    return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
  }

  @JsonProperty
  @Override
  public int width() {
    return width;
  }

  @JsonProperty
  public Link link() {
    return link;
  }

  @JsonProperty
  public Trees trees() {
    return trees;
  }

  @Override
  public Runner runner() {
    long[] keys = new long[2 * width];
    return features -> {
      for (int i = 0; i < width; i++) {
        boolean missing = Float.isNaN(features[i]);
        keys[2 * i] = missing ? Integer.MIN_VALUE : key(features[i]);
        keys[2 * i + 1] = missing ? Integer.MAX_VALUE : key(features[i]);
      }
      double sum = 0;
      for (int group = 0; group < firstStrides.length; group++) {
        sum += walk(keys, group);
      }
      return link == Link.MEAN ? (float) (sum / trees.roots().length) : Lanes.logistic(sum);
    };
  }

  private float walk(long[] keys, int group) {
    long[] nodes = this.nodes;
    int first = group * GROUP;
    int a = roots[first];
    int b = roots[first + 1];
    int c = roots[first + 2];
    int d = roots[first + 3];
    int e = roots[first + 4];
    int f = roots[first + 5];
    int g = roots[first + 6];
    int h = roots[first + 7];
    int steps = firstStrides[group];
    do {
      for (int step = 0; step < steps; step++) {
        a += move(nodes[a], keys);
        b += move(nodes[b], keys);
        c += move(nodes[c], keys);
        d += move(nodes[d], keys);
        e += move(nodes[e], keys);
        f += move(nodes[f], keys);
        g += move(nodes[g], keys);
        h += move(nodes[h], keys);
      }
      steps = 2;
    } while ((int)
            (nodes[a] | nodes[b] | nodes[c] | nodes[d] | nodes[e] | nodes[f] | nodes[g] | nodes[h])
        != 0);
    return ((outputs[a] + outputs[b]) + (outputs[c] + outputs[d]))
        + ((outputs[e] + outputs[f]) + (outputs[g] + outputs[h]));
  }

  private static int move(long node, long[] keys) {
    return ((int) node >>> SPLIT_BITS)
        + (int) (((node >> 32) - keys[(int) node & SPLIT_MASK]) >>> 63);
  }
}
