package org.tokawatch.train.svm;

import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.RbfPoints;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.train.Examples;
import org.tokawatch.work.Workers;

/**
 * Solves the SVM's dual problem to LIBSVM's stopping rule, by working sets as in ThunderSVM (Wen et
 * al., 2018). Each round optimises the few hundred rows that most violate optimality, then brings
 * every row's error up to date in one vectorised pass. Kernel values are recomputed, which is
 * faster than fetching them from a cache.
 *
 * <p>A row's coefficient is its multiplier times its class, ±1, and its error is its decision
 * value, without the bias, less its class. At the optimum no row whose coefficient can rise has a
 * lower error than one whose coefficient can fall.
 */
final class Solver {
  private static final double TOLERANCE = 1e-3;
  private static final int WORKING_SET = 512;

  /** Rows whose errors are updated together, few enough to stay in the nearest cache. */
  private static final int SHARD = 256;

  private final int rows;
  private final int width;
  private final double gamma;
  private final Workers workers;
  private final float[] features;
  private final RbfPoints points;
  private final Dual dual;
  private final Subproblem subproblem;

  Solver(
      Examples examples, double gamma, double positiveCost, double negativeCost, Workers workers) {
    this.gamma = gamma;
    this.workers = workers;
    rows = examples.rows();
    width = examples.width();
    features = new float[examples.features().length];
    Floats.copyPresent(examples.features(), 0, features, 0, features.length);
    points = RbfPoints.of(features, width, gamma);
    dual = new Dual(rows);
    for (int row = 0; row < rows; row++) {
      boolean positive = examples.positive()[row];
      float weight = examples.weights()[row];
      dual.set(
          row,
          0,
          positive ? 0 : -negativeCost * weight,
          positive ? positiveCost * weight : 0,
          positive ? -1 : 1);
    }
    subproblem = new Subproblem(Math.min(rows, WORKING_SET), features, width, gamma);
  }

  RbfSvm solve() {
    WorkingSet working = new WorkingSet(rows, Math.min(rows, WORKING_SET));
    double done = 0;
    for (int round = 0; round < 10_000 + rows; round++) {
      double gap = working.choose(dual);
      if (gap < TOLERANCE) {
        break;
      }
      done = Math.max(done, Math.log(2 / gap) / Math.log(2 / TOLERANCE));
      workers.progress().report("fitting the SVM", done);
      List<Subproblem.Change> changes =
          subproblem.solve(dual, working.members(), Math.max(TOLERANCE / 2, 0.1 * gap));
      if (changes.isEmpty()) {
        break;
      }
      workers.forEach(Math.ceilDiv(rows, SHARD), shard -> updateErrors(shard * SHARD, changes));
    }
    return machine();
  }

  private void updateErrors(int from, List<Subproblem.Change> changes) {
    int to = Math.min(from + SHARD, RbfPoints.padded(rows));
    float[] kernel = new float[SHARD];
    float[] sums = new float[SHARD];
    for (Subproblem.Change change : changes) {
      points.row(features, change.row() * width, change.ownTerm(), from, to, kernel, 0);
      Floats.addScaled(change.amount(), kernel, 0, sums, 0, to - from);
    }
    for (int row = from; row < Math.min(to, rows); row++) {
      dual.errors[row] += sums[row - from];
    }
  }

  private RbfSvm machine() {
    int[] support = IntStream.range(0, rows).filter(row -> dual.coefficients[row] != 0).toArray();
    float[] vectors = new float[support.length * width];
    float[] coefficients = new float[support.length];
    for (int i = 0; i < support.length; i++) {
      System.arraycopy(features, support[i] * width, vectors, i * width, width);
      coefficients[i] = (float) dual.coefficients[support[i]];
    }
    return new RbfSvm(new RbfSvm.Weights(width, gamma, vectors, coefficients, dual.bias(), 1, 0));
  }
}
