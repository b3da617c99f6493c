package org.tokawatch.train.boosting;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

/** Converts a model in LightGBM's text format to our own trees, which decide exactly as it does. */
final class LightGbmText {
  private static final int MISSING_GOES_LEFT = 2;
  private static final int MISSING_KIND = 12;

  private final Map<String, String> fields;

  private LightGbmText(Map<String, String> fields) {
    this.fields = fields;
  }

  static TreeEnsemble convert(String model, int width) {
    List<Map<String, String>> trees = new ArrayList<>();
    for (String line : model.lines().takeWhile(each -> !each.equals("end of trees")).toList()) {
      int equals = line.indexOf('=');
      if (line.startsWith("Tree=")) {
        trees.add(new HashMap<>());
      } else if (equals > 0 && !trees.isEmpty()) {
        trees.getLast().put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
    return new TreeEnsemble(
        width,
        TreeEnsemble.Link.LOGISTIC_OF_SUM,
        Trees.join(trees.stream().map(tree -> new LightGbmText(tree).tree()).toList()));
  }

  private double[] numbers(String key) {
    return Arrays.stream(fields.getOrDefault(key, "").split(" ", -1))
        .filter(number -> !number.isEmpty())
        .mapToDouble(number -> JavaDoubleParser.parseDouble(number.replace("inf", "Infinity")))
        .toArray();
  }

  /** LightGBM numbers inner nodes from 0 up and leaves from -1 down; ours go breadth first. */
  private Trees tree() {
    double[] leaves = numbers("leaf_value");
    double[] features = numbers("split_feature");
    double[] thresholds = numbers("threshold");
    double[] decisions = numbers("decision_type");
    double[] left = numbers("left_child");
    double[] right = numbers("right_child");
    int count = 2 * leaves.length - 1;
    Trees tree = new Trees(new int[1], new int[count], new float[count], new int[count]);
    int[] theirs = new int[count];
    theirs[0] = leaves.length == 1 ? ~0 : 0;
    for (int node = 0, next = 1; node < count; node++) {
      int source = theirs[node];
      if (source < 0) {
        tree.splits()[node] = Trees.LEAF;
        tree.values()[node] = (float) leaves[~source];
        continue;
      }
      int decision = (int) decisions[source];
      // Where training saw no missing value, LightGBM takes one for zero.
      boolean missingGoesRight =
          (decision & MISSING_KIND) == 0
              ? thresholds[source] < 0
              : (decision & MISSING_GOES_LEFT) == 0;
      float threshold = (float) thresholds[source];
      tree.splits()[node] = Trees.split((int) features[source], missingGoesRight);
      tree.values()[node] = threshold > thresholds[source] ? Math.nextDown(threshold) : threshold;
      tree.children()[node] = next;
      theirs[next++] = (int) left[source];
      theirs[next++] = (int) right[source];
    }
    return tree;
  }
}
