package org.tokawatch.evaluation;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.tokawatch.base.Text;

/** So many shots out of so many, with Wilson's 95% interval. Out of none, the figures are NaN. */
public record Rate(int count, int total) {
  static final double Z = 1.959964;

  @JsonProperty("rate")
  public double value() {
    return count / (double) total;
  }

  @JsonProperty
  public double low() {
    return count == 0 && total > 0 ? 0 : bound(-1);
  }

  @JsonProperty
  public double high() {
    return count == total && total > 0 ? 1 : bound(1);
  }

  private double bound(int side) {
    double spread = Z * Math.sqrt(count * (1 - value()) + Z * Z / 4);
    return (count + Z * Z / 2 + side * spread) / (total + Z * Z);
  }

  @Override
  public String toString() {
    return total == 0
        ? "not measurable"
        : "%s (%d of %d; %s to %s)"
            .formatted(
                Text.percent(value()), count, total, Text.percent(low()), Text.percent(high()));
  }
}
