package org.tokawatch.train.svm;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tokawatch.kernel.Lanes;

/** Log-odds as a straight line in a decision value. */
record Platt(double slope, double intercept) {

  /**
   * By Newton's method with backtracking, on Platt's softened targets (Lin, Lin and Weng, 2007).
   */
  static Platt fit(double[] decisions, boolean[] positive) {
    long positives = IntStream.range(0, positive.length).filter(row -> positive[row]).count();
    long negatives = positive.length - positives;
    double[] targets = new double[positive.length];
    Arrays.setAll(
        targets,
        row -> positive[row] ? (positives + 1.0) / (positives + 2) : 1.0 / (negatives + 2));
    Platt flat = new Platt(0, StrictMath.log((positives + 1.0) / (negatives + 1)));
    Platt line = flat;
    for (int iteration = 0; iteration < 50; iteration++) {
      Platt step = line.newtonStep(decisions, targets);
      double loss = line.loss(decisions, targets);
      double length = 1;
      while (length > 1e-6 && !(line.plus(step, length).loss(decisions, targets) < loss)) {
        length /= 2;
      }
      if (length <= 1e-6) {
        break;
      }
      line = line.plus(step, length);
      if (Math.abs(step.slope) + Math.abs(step.intercept) < 1e-5) {
        break;
      }
    }
    // A machine with no skill must not have its order reversed, or flattened away, by chance.
    return line.slope > 1e-2 ? line : new Platt(1e-2, flat.intercept);
  }

  double probability(double decision) {
    return 1 / (1 + Lanes.exp(-slope * decision - intercept));
  }

  private Platt plus(Platt step, double length) {
    return new Platt(slope + length * step.slope, intercept + length * step.intercept);
  }

  private Platt newtonStep(double[] decisions, double[] targets) {
    double bySlope = 0;
    double byIntercept = 0;
    double slopeSlope = 1e-12;
    double slopeIntercept = 0;
    double interceptIntercept = 1e-12;
    for (int row = 0; row < decisions.length; row++) {
      double x = decisions[row];
      double probability = probability(x);
      double curvature = probability * (1 - probability);
      bySlope += (targets[row] - probability) * x;
      byIntercept += targets[row] - probability;
      slopeSlope += curvature * x * x;
      slopeIntercept += curvature * x;
      interceptIntercept += curvature;
    }
    double determinant = slopeSlope * interceptIntercept - slopeIntercept * slopeIntercept;
    return new Platt(
        (interceptIntercept * bySlope - slopeIntercept * byIntercept) / determinant,
        (slopeSlope * byIntercept - slopeIntercept * bySlope) / determinant);
  }

  private double loss(double[] decisions, double[] targets) {
    double loss = 0;
    for (int row = 0; row < decisions.length; row++) {
      double logOdds = slope * decisions[row] + intercept;
      loss +=
          Math.max(logOdds, 0)
              - targets[row] * logOdds
              + StrictMath.log(1 + Lanes.exp(-Math.abs(logOdds)));
    }
    return loss;
  }
}
