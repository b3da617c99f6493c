package org.tokawatch.feature;

import java.util.Arrays;
import org.tokawatch.kernel.Floats;

/**
 * Centres and scales each feature, then bends its tails so that an outlier stays finite and keeps
 * its order.
 *
 * @param knee scaled values are left alone up to this size, and approach twice this size beyond it
 * @param zeroFills whether a missing value becomes 0; otherwise it stays missing
 */
public record Scaling(float[] centres, float[] spreads, float knee, boolean zeroFills) {

  /** Leaves the features as they are. */
  public static Scaling none(int features) {
    float[] ones = new float[features];
    Arrays.fill(ones, 1);
    return new Scaling(new float[features], ones, Float.MAX_VALUE, false);
  }

  /** The scaling of some of the features. */
  Scaling only(int[] chosen) {
    Scaling kept = new Scaling(new float[chosen.length], new float[chosen.length], knee, zeroFills);
    for (int i = 0; i < chosen.length; i++) {
      kept.centres[i] = centres[chosen[i]];
      kept.spreads[i] = spreads[chosen[i]];
    }
    return kept;
  }

  /** The raw value of a feature that scales to this. */
  public double restore(int feature, double scaled) {
    double size = Math.abs(scaled);
    double unbent = size <= knee ? size : knee / Math.max(0, 2 - size / knee);
    return centres[feature] + spreads[feature] * Math.copySign(unbent, scaled);
  }

  /** Scales the features in place. */
  void apply(float[] features) {
    for (int i = 0; i < centres.length; i++) {
      features[i] = (features[i] - centres[i]) / spreads[i];
    }
    for (int i = 0; i < centres.length; i++) {
      float size = Math.abs(features[i]);
      if (size > knee) {
        features[i] = Math.copySign(knee * (2 - knee / size), features[i]);
      }
    }
    if (zeroFills) {
      Floats.copyPresent(features, 0, features, 0, centres.length);
    }
  }
}
