package org.tokawatch.train.svm;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.train.Examples;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Workers;

/**
 * A support vector machine with a Gaussian kernel, whose probabilities are calibrated on held-out
 * shots (Platt, 1999).
 *
 * @param c the cost of a row on the wrong side of the margin
 * @param gamma the kernel is exp(-gamma |x - y|²); 0 for a value from the number of features
 * @param balance positive rows cost more by their rarity to this power: 0 for no more, 1 to balance
 * @param maxRows above this, it is fitted on a sample
 */
public record Svm(double c, double gamma, double balance, int maxRows) implements Trainer {

  public Svm {
    BadInputException.requireRange("c", c, 1e-6, 1e4);
    BadInputException.requireRange("gamma", gamma, 0, 100);
    BadInputException.requireRange("balance", balance, 0, 1);
    BadInputException.requireRange("max_rows", maxRows, 100, 1e7);
  }

  public static Svm defaults() {
    return new Svm(0.33, 0, 0.5, 64_000);
  }

  @Override
  public String family() {
    return "svm";
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.COMPACT;
  }

  /** The sigmoid comes from a twin fitted on half of the shots, as it judges the other half. */
  @Override
  public Model fit(TrainingSet set) {
    Examples all = set.examples(maxRows);
    IntPredicate inFirst = all.firstHalfOfShots();
    IntPredicate inTwin = row -> inFirst.test(all.shots()[row]);
    RbfSvm machine = fit(all, set.workers());
    boolean divisible = all.hasBothClassesIn(inTwin) && all.hasBothClassesIn(inTwin.negate());
    Examples judged = divisible ? all.keep(inTwin.negate()) : all;
    RbfSvm judge = divisible ? fit(all.keep(inTwin), set.workers()) : machine;
    Platt sigmoid =
        Platt.fit(
            decisions(
                List.of(judge),
                _ -> 0,
                judged,
                IntStream.range(0, judged.rows()).toArray(),
                set.workers()),
            judged.positive());
    return machine.calibrated(
        sigmoid.slope(), sigmoid.intercept() - StrictMath.log(all.enrichment()));
  }

  /** A machine that is not calibrated: its log-odds are its decision values. */
  public RbfSvm fit(Examples examples, Workers workers) {
    int positives = examples.positives();
    double positiveCost =
        c * StrictMath.pow((examples.rows() - positives) / (double) positives, balance);
    return new Solver(
            examples, gamma > 0 ? gamma : 1.0 / examples.width(), positiveCost, c, workers)
        .solve();
  }

  /** The decision value of each of the rows, by the machine that is to judge it. */
  static double[] decisions(
      List<RbfSvm> machines,
      IntUnaryOperator judgeOf,
      Examples examples,
      int[] rows,
      Workers workers) {
    double[] decisions = new double[rows.length];
    int block = 256;
    workers.forEach(
        Math.ceilDiv(rows.length, block),
        part -> {
          List<RbfSvm.Decider> deciders = machines.stream().map(RbfSvm::runner).toList();
          for (int i = part * block; i < Math.min(rows.length, (part + 1) * block); i++) {
            decisions[i] =
                deciders
                    .get(judgeOf.applyAsInt(rows[i]))
                    .decision(examples.features(), rows[i] * examples.width());
          }
        });
    return decisions;
  }

  @Override
  public Svm forStates() {
    return new Svm(1, 0, 0, 20_000);
  }
}
