package org.tokawatch.train.boosting;

import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.model.Model;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.train.Examples;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Workers;

/**
 * Gradient-boosted trees (Friedman, 2001), fitted by LightGBM and converted to our own trees.
 *
 * @param minLeaf the fewest rows in a leaf
 * @param featureShare the share of the features that each tree may use
 * @param rowShare the share of the rows that each tree sees
 * @param l2 shrinks the outputs of leaves with few rows
 * @param bins the most distinct thresholds on a feature
 * @param randomSplits whether each feature offers one random threshold, not its best (Geurts et
 *     al., 2006)
 * @param maxRows above this, it is fitted on a sample
 */
public record Boosting(
    int trees,
    int depth,
    int leaves,
    double learningRate,
    int minLeaf,
    double featureShare,
    double rowShare,
    double l2,
    int bins,
    boolean randomSplits,
    int maxRows)
    implements Trainer {

  public Boosting {
    BadInputException.requireRange("trees", trees, 1, 100_000);
    BadInputException.requireRange("depth", depth, 1, 64);
    BadInputException.requireRange("leaves", leaves, 2, 4096);
    BadInputException.requireRange("learning_rate", learningRate, 1e-4, 1);
    BadInputException.requireRange("min_leaf", minLeaf, 1, 1e6);
    BadInputException.requireRange("feature_share", featureShare, 0.01, 1);
    BadInputException.requireRange("row_share", rowShare, 0.01, 1);
    BadInputException.requireRange("l2", l2, 0, 1e6);
    BadInputException.requireRange("bins", bins, 4, 1023);
    BadInputException.requireRange("max_rows", maxRows, 100, 1e8);
  }

  /** Small trees on few features: larger ones learn to recognise single shots. */
  public static Boosting defaults() {
    return new Boosting(300, 6, 6, 0.05, 100, 0.15, 1, 50, 127, false, 200_000);
  }

  @Override
  public String family() {
    return "boosting";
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
    return LightGbmText.convert(fitAsText(examples, seed, workers), examples.width());
  }

  /** The model in LightGBM's own format. Column-wise histograms make it the same on any threads. */
  String fitAsText(Examples examples, long seed, Workers workers) {
    String parameters =
        String.join(
            " ",
            "objective=binary verbosity=-1 deterministic=true force_col_wise=true feature_pre_filter=false",
            "max_depth=" + depth,
            "num_leaves=" + leaves,
            "learning_rate=" + learningRate,
            "min_data_in_leaf=" + Math.min(minLeaf, Math.max(1, examples.rows() / 20)),
            "feature_fraction=" + Math.min(1, Math.max(featureShare, 4.0 / examples.width())),
            "bagging_fraction=" + rowShare,
            "bagging_freq=" + (rowShare < 1 ? 1 : 0),
            "lambda_l2=" + l2,
            "max_bin=" + bins,
            "extra_trees=" + randomSplits,
            "bin_construct_sample_cnt=50000",
            "seed=" + (Seeds.mix(seed, 0) >>> 34),
            "num_threads="
                + Math.min(workers.threads(), Runtime.getRuntime().availableProcessors()));
    return LightGbm.train(
        examples, parameters, trees, workers.progress().counter("adding trees", trees));
  }

  @Override
  public Trainer forStates() {
    return new Boosting(300, 8, 24, 0.05, 200, 0.3, 1, 50, 63, false, 300_000);
  }
}
