package org.tokawatch.train.forest;

import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.model.Model;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;
import org.tokawatch.train.Examples;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Workers;

/**
 * A random forest (Breiman, 2001) of Gini trees on bootstrap samples, grown on binned features.
 *
 * @param minLeaf the fewest rows in a leaf
 * @param featureShare the share of the features tried at each split; 0 for the square root of their
 *     number
 * @param maxRows above this, it is fitted on a sample
 */
public record Forest(int trees, int depth, int minLeaf, double featureShare, int maxRows)
    implements Trainer {

  public Forest {
    BadInputException.requireRange("trees", trees, 1, 10_000);
    BadInputException.requireRange("depth", depth, 1, 1000);
    BadInputException.requireRange("min_leaf", minLeaf, 1, 1e6);
    BadInputException.requireRange("feature_share", featureShare, 0, 1);
    BadInputException.requireRange("max_rows", maxRows, 100, 1e8);
  }

  public static Forest defaults() {
    return new Forest(200, 32, 8, 0, 200_000);
  }

  @Override
  public String family() {
    return "forest";
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.RICH;
  }

  @Override
  public Model fit(TrainingSet set) {
    return fit(set.examples(maxRows), set.seed(), set.workers());
  }

  public TreeEnsemble fit(Examples examples, long seed, Workers workers) {
    Bins bins = Bins.of(examples, workers);
    List<Trees> grown =
        workers.map(
            "growing trees",
            IntStream.range(0, trees).boxed().toList(),
            tree ->
                new TreeGrower(this, bins, examples.positive(), Seeds.random(seed, tree)).grow());
    return new TreeEnsemble(examples.width(), TreeEnsemble.Link.MEAN, Trees.join(grown));
  }
}
