package org.tokawatch.base;

/**
 * Pearson's correlation of pairs that are added one at a time. Pairs with a missing value are left
 * out.
 */
public final class Correlation {
  private long count;
  private double meanX;
  private double meanY;
  private double squaresX;
  private double squaresY;
  private double products;

  public void add(double x, double y) {
    if (Double.isFinite(x + y)) {
      double fromX = x - meanX;
      double fromY = y - meanY;
      meanX += fromX / ++count;
      meanY += fromY / count;
      squaresX += fromX * (x - meanX);
      squaresY += fromY * (y - meanY);
      products += fromX * (y - meanY);
    }
  }

  /** NaN when either has not varied. */
  public double value() {
    return products / Math.sqrt(squaresX * squaresY);
  }
}
