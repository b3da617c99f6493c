package org.tokawatch.train.svm;

import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A linear support vector machine, fitted by LIBLINEAR. */
record LinearSvm(double[] weights, double bias) {
  /** The two classes count equally, or a rare one would be ignored. */
  static LinearSvm fit(double[][] rows, boolean[] positive, double cost) {
    int width = rows[0].length;
    Problem problem = new Problem();
    problem.l = rows.length;
    problem.n = width + 1;
    problem.bias = 1;
    problem.y =
        IntStream.range(0, rows.length).mapToDouble(row -> positive[row] ? 1 : -1).toArray();
    problem.x =
        Arrays.stream(rows)
            .map(
                row ->
                    IntStream.rangeClosed(0, width)
                        .mapToObj(i -> new FeatureNode(i + 1, i < width ? row[i] : 1))
                        .toArray(FeatureNode[]::new))
            .toArray(FeatureNode[][]::new);
    double positives = Arrays.stream(problem.y).filter(y -> y > 0).count();
    Parameter parameter = new Parameter(SolverType.L2R_L1LOSS_SVC_DUAL, cost, 0.01);
    parameter.setWeights(new double[] {(rows.length - positives) / positives}, new int[] {1});
    Linear.disableDebugOutput();
    double[] fitted =
        Linear.train(problem, parameter).getFeatureWeights(); // with classes ±1, they favour +1
    return new LinearSvm(Arrays.copyOf(fitted, width), fitted[width]);
  }

  double decision(double[] row) {
    return bias + IntStream.range(0, row.length).mapToDouble(i -> weights[i] * row[i]).sum();
  }
}
