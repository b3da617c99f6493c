package org.tokawatch.model;

import java.util.Objects;

/**
 * A risk that rises or falls with one feature, so that a threshold on the risk is a threshold on
 * that feature. The risk is not a probability. It is 0 while the feature is missing.
 */
public record OneFeature(int width, int feature, boolean rising) implements Model {

  public OneFeature {
    Objects.checkIndex(feature, width);
  }

  @Override
  public Runner runner() {
    return features -> risk(features[feature], rising);
  }

  /** The value of the feature that gives this risk. */
  public double valueAt(float risk) {
    double share = 2 * risk - 1.0;
    return (rising ? 4 : -4) * share / (1 - Math.abs(share));
  }

  /** The risk at one value of the feature. */
  public static float risk(float value, boolean rising) {
    double signed = rising ? value : -value;
    return Float.isNaN(value) ? 0 : (float) (0.5 + 0.5 * signed / (4 + Math.abs(signed)));
  }
}
