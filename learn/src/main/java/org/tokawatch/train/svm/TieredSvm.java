package org.tokawatch.train.svm;

import org.tokawatch.base.BadInputException;
import org.tokawatch.model.Model;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * An RBF machine's probabilities on three successive ticks, weighed by a linear machine (Croonen et
 * al., after Moreno et al., 2016).
 *
 * @param secondC the cost of a row on the wrong side of the second tier's margin
 */
public record TieredSvm(Svm first, double secondC) implements Trainer {
  private static final int TICKS = 3;

  public TieredSvm {
    BadInputException.requireRange("second_c", secondC, 1e-6, 1e4);
  }

  public static TieredSvm defaults() {
    return new TieredSvm(Svm.defaults(), 0.01);
  }

  @Override
  public String family() {
    return "tiered-svm";
  }

  @Override
  public FeatureSet features() {
    return first.features();
  }

  @Override
  public Model fit(TrainingSet set) {
    return new Tiers(first, secondC, TICKS, true, 1, 1).fit(set);
  }

  @Override
  public Trainer forStates() {
    return new TieredSvm(first.forStates(), secondC);
  }
}
