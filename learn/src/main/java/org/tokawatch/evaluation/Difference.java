package org.tokawatch.evaluation;

/**
 * One rate less another on the same shots, with the 95% interval of Agresti and Min (2005), which
 * uses only the shots on which the two differ.
 */
public record Difference(int onlyFirst, int onlySecond, int shots) {

  /** How much more often the first scorecard has an outcome than the second. */
  public static Difference of(Scorecard first, Scorecard second, Outcome outcome) {
    int onlyFirst = 0;
    int onlySecond = 0;
    int shots = 0;
    for (int i = 0; i < first.results().size(); i++) {
      Outcome a = first.results().get(i).outcome();
      Outcome b = second.results().get(i).outcome();
      if (outcome.disruptive() ? a.disruptive() : a.safe() && b.safe()) {
        shots++;
        onlyFirst += a == outcome && b != outcome ? 1 : 0;
        onlySecond += b == outcome && a != outcome ? 1 : 0;
      }
    }
    return new Difference(onlyFirst, onlySecond, shots);
  }

  public double value() {
    return (onlyFirst - onlySecond) / (double) shots;
  }

  public double low() {
    return bound(-1);
  }

  public double high() {
    return bound(1);
  }

  private double bound(int side) {
    double total = shots + 2;
    double gap = onlyFirst - onlySecond;
    double spread = Rate.Z * Math.sqrt(onlyFirst + onlySecond + 1 - gap * gap / total);
    return shots == 0 ? Double.NaN : Math.clamp((gap + side * spread) / total, -1, 1);
  }
}
