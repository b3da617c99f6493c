package org.tokawatch.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.kernel.RbfPoints;

/**
 * A support vector machine with a Gaussian kernel, and Platt's sigmoid from its decision value to a
 * probability. A missing feature takes the centre of its scaling, which is the training median.
 */
public final class RbfSvm implements Model {
  /** Support vectors taken at a time, so that their kernel values stay in the nearest cache. */
  private static final int CHUNK = 4 * RbfPoints.TILE;

  /**
   * The decision value is {@code bias + sum(coefficients[i] * exp(-gamma |x - vectors[i]|²))}, and
   * the log-odds are {@code slope * decision + intercept}.
   *
   * @param vectors [support vector][width]
   */
  public record Weights(
      int width,
      double gamma,
      float[] vectors,
      float[] coefficients,
      double bias,
      double slope,
      double intercept) {}

  private final Weights weights;
  private final RbfPoints points;
  private final float[] coefficients;

  @JsonCreator
  public RbfSvm(@JsonProperty("weights") Weights weights) {
    if (weights.width < 1
        || weights.vectors.length != (long) weights.coefficients.length * weights.width) {
      throw new IllegalArgumentException("the support vectors do not match their coefficients");
    }
    this.weights = weights;
    points = RbfPoints.of(weights.vectors, weights.width, weights.gamma);
    coefficients =
        Arrays.copyOf(weights.coefficients, RbfPoints.padded(weights.coefficients.length));
  }

  @JsonProperty
  public Weights weights() {
    return weights;
  }

  /** The same machine with another sigmoid. */
  public RbfSvm calibrated(double slope, double intercept) {
    return new RbfSvm(
        new Weights(
            weights.width,
            weights.gamma,
            weights.vectors,
            weights.coefficients,
            weights.bias,
            slope,
            intercept));
  }

  @Override
  public int width() {
    return weights.width;
  }

  @Override
  public Decider runner() {
    return new Decider();
  }

  /** A runner that also gives the decision value. */
  public final class Decider implements Runner {
    private final float[] point = new float[weights.width];
    private final float[] kernel = new float[CHUNK];
    private final float[] sums = new float[CHUNK];

    private Decider() {}

    @Override
    public float risk(float[] features) {
      return Lanes.logistic(weights.slope * decision(features, 0) + weights.intercept);
    }

    /** The decision value of the row that starts at {@code offset}. */
    public double decision(float[] features, int offset) {
      Floats.copyPresent(features, offset, point, 0, point.length);
      float ownTerm = points.ownTerm(point, 0);
      Arrays.fill(sums, 0);
      for (int from = 0; from < coefficients.length; from += CHUNK) {
        int to = Math.min(from + CHUNK, coefficients.length);
        points.row(point, 0, ownTerm, from, to, kernel, 0);
        Floats.addProducts(kernel, 0, coefficients, from, sums, 0, to - from);
      }
      return weights.bias + Floats.sum(sums, 0, CHUNK);
    }
  }
}
