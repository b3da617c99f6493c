package org.tokawatch.train.svm;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.RbfPoints;

/**
 * Sequential minimal optimisation over a working set, with LIBSVM's second-order choice of pairs
 * (Fan, Chen and Lin, 2005).
 */
final class Subproblem {
  private static final float BARRED = 1e30f;

  /** A coefficient that moved, with what the kernel needs to know of its row. */
  record Change(int row, float amount, float ownTerm) {}

  private final float[] features;
  private final int width;
  private final int stride;
  private final RbfPoints points;
  private final float[] kernel; // [member][stride], computed when first needed
  private final boolean[] computed;
  private final double[] coefficients;
  private final float[] errors;
  private final float[] riseBars; // 0 where the coefficient can rise, else huge
  private final float[] fallBars;
  private final float[] merits;

  Subproblem(int size, float[] features, int width, double gamma) {
    this.features = features;
    this.width = width;
    stride = RbfPoints.padded(size);
    points = new RbfPoints(size, width, gamma);
    kernel = new float[size * stride];
    computed = new boolean[size];
    coefficients = new double[size];
    errors = new float[stride];
    riseBars = new float[stride];
    fallBars = new float[stride];
    merits = new float[stride];
  }

  /** Moves the members' coefficients until they violate optimality by less than the tolerance. */
  List<Change> solve(Dual dual, int[] members, double tolerance) {
    Arrays.fill(computed, false);
    Arrays.fill(riseBars, BARRED);
    Arrays.fill(fallBars, BARRED);
    for (int m = 0; m < members.length; m++) {
      points.set(m, features, members[m] * width);
      coefficients[m] = dual.coefficients[members[m]];
      errors[m] = (float) dual.errors[members[m]];
      move(dual, members[m], m, 0);
    }
    for (int iteration = 0; iteration < 50 * members.length; iteration++) {
      int up = lowestThatCanRise();
      if (riseBars[up] > 0 || weighPartners(errors[up], row(members, up)) < tolerance) {
        break;
      }
      int down = indexOfHighestMerit();
      double curvature = Math.max(1e-6, 2 - 2 * kernel[up * stride + down]);
      double room =
          Math.min(
              dual.highest[members[up]] - coefficients[up],
              coefficients[down] - dual.lowest[members[down]]);
      double amount = Math.min(room, (errors[down] - errors[up]) / curvature);
      move(dual, members[up], up, amount);
      move(dual, members[down], down, -amount);
      Floats.addScaled((float) amount, kernel, up * stride, errors, 0, stride);
      Floats.addScaled((float) -amount, kernel, row(members, down), errors, 0, stride);
    }
    List<Change> changes = new ArrayList<>();
    for (int m = 0; m < members.length; m++) {
      int row = members[m];
      if (coefficients[m] != dual.coefficients[row]) {
        changes.add(
            new Change(
                row,
                (float) (coefficients[m] - dual.coefficients[row]),
                points.ownTerm(features, row * width)));
        dual.coefficients[row] = coefficients[m];
      }
    }
    return changes;
  }

  /** Lands exactly on a bound that it comes within rounding of. */
  private void move(Dual dual, int row, int member, double amount) {
    double low = dual.lowest[row];
    double high = dual.highest[row];
    double moved = coefficients[member] + amount;
    double rounding = 1e-12 * (high - low);
    coefficients[member] = moved > high - rounding ? high : moved < low + rounding ? low : moved;
    riseBars[member] = coefficients[member] < high ? 0 : BARRED;
    fallBars[member] = coefficients[member] > low ? 0 : BARRED;
  }

  /** Where a member's kernel values start. */
  private int row(int[] members, int member) {
    if (!computed[member]) {
      int offset = members[member] * width;
      points.row(
          features, offset, points.ownTerm(features, offset), 0, stride, kernel, member * stride);
      computed[member] = true;
    }
    return member * stride;
  }

  private int lowestThatCanRise() {
    for (int i = 0; i < stride; i += Lanes.WIDTH) {
      fromArray(FLOATS, errors, i).add(fromArray(FLOATS, riseBars, i)).neg().intoArray(merits, i);
    }
    return indexOfHighestMerit();
  }

  /**
   * Sets each merit to the gain from pairing with that member, and returns the largest violation.
   */
  private float weighPartners(float error, int row) {
    FloatVector largest = broadcast(FLOATS, 0f);
    for (int i = 0; i < stride; i += Lanes.WIDTH) {
      FloatVector excess =
          fromArray(FLOATS, errors, i)
              .sub(broadcast(FLOATS, error))
              .sub(fromArray(FLOATS, fallBars, i));
      FloatVector violation = excess.blend(broadcast(FLOATS, 0f), excess.lt(broadcast(FLOATS, 0f)));
      FloatVector curvature =
          broadcast(FLOATS, 1f)
              .sub(fromArray(FLOATS, kernel, row + i))
              .abs()
              .add(broadcast(FLOATS, 1e-6f));
      violation.mul(violation).div(curvature).intoArray(merits, i);
      largest = largest.blend(violation, largest.lt(violation));
    }
    return largest.reduceLanes(VectorOperators.MAX);
  }

  private int indexOfHighestMerit() {
    FloatVector wanted = broadcast(FLOATS, Floats.largest(merits, 0, stride));
    for (int i = 0; i < stride; i += Lanes.WIDTH) {
      VectorMask<Float> found = fromArray(FLOATS, merits, i).eq(wanted);
      if (found.anyTrue()) {
        return i + found.firstTrue();
      }
    }
    throw new IllegalStateException("the SVM's errors are not numbers");
  }
}
