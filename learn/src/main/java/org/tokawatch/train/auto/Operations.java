package org.tokawatch.train.auto;

import java.util.Arrays;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.model.OneFeature;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

/** What a model costs at each tick, as a count, so that no choice depends on a machine's speed. */
final class Operations {
  /** A quarter of the time, on a core that does ten multiply-adds in a nanosecond. */
  private static final double ALLOWED_A_SECOND = 2.5e9;

  /** A tree's node is a dependent load, which takes as long as so many vector multiply-adds. */
  private static final int A_NODE = 20;

  /** The exponential and the sum that each support vector needs. */
  private static final int A_KERNEL = 10;

  private Operations() {}

  /** The most multiply-adds that fit well inside a step of so many seconds. */
  static long allowedIn(double step) {
    return Math.round(ALLOWED_A_SECOND * step);
  }

  /** In multiply-adds. */
  static long of(Model model) {
    return switch (model) {
      case TreeEnsemble ensemble -> A_NODE * deepestWalks(ensemble.trees());
      case RbfSvm svm -> (long) svm.weights().coefficients().length * (svm.width() + A_KERNEL);
      case Network network -> (long) network.weights().length * Math.max(1, network.window());
      case OneFeature _, Equation _ -> model.width();
      case Blend _, Ensemble _, OneVersusRest _, Tiered _ ->
          model.members().stream().mapToLong(Operations::of).sum();
    };
  }

  private static long deepestWalks(Trees trees) {
    int[] below = new int[trees.splits().length];
    for (int node = below.length - 1; node >= 0; node--) {
      if (trees.splits()[node] != Trees.LEAF) {
        int left = trees.children()[node];
        below[node] = 1 + Math.max(below[left], below[left + 1]);
      }
    }
    return Arrays.stream(trees.roots()).mapToLong(root -> below[root]).sum();
  }
}
