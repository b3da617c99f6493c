package org.tokawatch.symbolic;

/** The ways to weigh an expression's error against its size. */
public enum Criterion {
  AIC,
  BIC;

  /** Lower is better. The size is the count of nodes, as in Murari et al. */
  double of(double error, int size, Observations points) {
    double count = points.independent();
    return count * StrictMath.log(error * error + points.noise() * points.noise())
        + size * (this == AIC ? 2 : StrictMath.log(count));
  }
}
