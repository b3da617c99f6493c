package org.tokawatch.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Statistic;
import org.tokawatch.shot.Shot;

/**
 * Ready-made choices of features. Their windows are in proportion to the warning that is wanted.
 */
public enum FeatureSet {
  /** Each signal's value. */
  VALUES,
  /** Values, and a flag for each signal that is often missing. */
  FLAGGED,
  /**
   * Values, one change, and flags for missing values: few enough for distances to mean something.
   */
  COMPACT,
  /** The compact set, with one spread too. */
  BROAD,
  /** Values with their changes, deviations and spreads on three time scales. */
  RICH,
  /** The rich set, with lags, means and spectral spreads too. */
  ALL;

  /**
   * The features of some signals.
   *
   * @param patchy the signals that are sometimes missing
   * @param reach the longest window, in ticks
   */
  List<Feature> of(List<String> signals, Set<String> patchy, int reach) {
    int middle = Math.max(3, reach / 4);
    int near = Math.max(1, reach / 16);
    List<Feature> features = new ArrayList<>();
    for (String signal : signals) {
      features.add(Feature.value(signal));
      if (this == VALUES || signal.equals(Input.TIME) || signal.equals(Shot.NUMBER)) {
        continue;
      }
      boolean few = this == COMPACT || this == BROAD;
      if ((this == FLAGGED || few) && patchy.contains(signal)) {
        features.add(new Feature(signal, Statistic.MISSING, 0));
      }
      if (this == FLAGGED) {
        continue;
      }
      if (few) {
        features.add(new Feature(signal, Statistic.DEVIATION, middle + 1));
        if (this == BROAD) {
          features.add(new Feature(signal, Statistic.SPREAD, middle + 1));
        }
      } else {
        features.add(new Feature(signal, Statistic.DIFFERENCE, near));
        features.add(new Feature(signal, Statistic.DIFFERENCE, middle));
        features.add(new Feature(signal, Statistic.DEVIATION, middle + 1));
        features.add(new Feature(signal, Statistic.DEVIATION, reach));
        features.add(new Feature(signal, Statistic.SPREAD, middle + 1));
        features.add(new Feature(signal, Statistic.SPREAD, reach));
      }
      if (!few || signal.equals(Shot.CURRENT)) {
        features.add(new Feature(signal, Statistic.SHARE_OF_PEAK, 0));
      }
      if (this == ALL) {
        features.add(new Feature(signal, Statistic.LAG, reach));
        features.add(new Feature(signal, Statistic.MEAN, middle + 1));
        features.add(new Feature(signal, Statistic.SPECTRAL_SPREAD, Math.clamp(middle, 8, 32)));
      }
    }
    return features;
  }
}
