package org.tokawatch.explain;

import java.util.stream.IntStream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Workers;

/** Says which signals moved a predictor or a classifier. Threads may share it. */
public final class Explainer {
  private final Stored stored;
  private final Attributor attributor;
  private final Explanation.Method method;

  private Explainer(Stored stored, Attributor attributor, Explanation.Method method) {
    this.stored = stored;
    this.attributor = attributor;
    this.method = method;
  }

  /** By SHAP for a predictor that is a forest or boosted trees, and else by occlusion. */
  public static Explainer of(Stored stored) {
    return stored instanceof Predictor && stored.model() instanceof TreeEnsemble trees
        ? new Explainer(
            stored,
            new SignalShap(stored.plan(), trees, new QuietPlasma(stored)),
            trees.link() == TreeEnsemble.Link.MEAN
                ? Explanation.Method.SHAP_OF_RISK
                : Explanation.Method.SHAP_OF_LOG_ODDS)
        : byOcclusion(stored);
  }

  public static Explainer byOcclusion(Stored stored) {
    return new Explainer(
        stored, new Occlusion(stored, new QuietPlasma(stored)), Explanation.Method.OCCLUSION);
  }

  /** Explains each of the shots, with the signals delayed as they were in training. */
  public Explanation explain(Shots shots, Workers workers) {
    Shots delayed = shots.delayedAsIn(stored.data().availability());
    return new Explanation(
        stored,
        method,
        attributor.baseline(),
        workers.map("explaining shots", delayed.ids(), id -> explain(delayed.load(id))));
  }

  private ExplainedShot explain(Shot shot) {
    Moments moments = Moments.of(stored, shot);
    Attributions found = attributor.attribute(moments);
    double[] sizes = new double[stored.inputs().size()];
    for (double time : moments.even()) {
      int tick = moments.indexOf(time);
      double weight = weight(found.outputs()[tick]) / moments.even().length;
      for (int input = 0; input < sizes.length; input++) {
        double size = weight * Math.abs(found.values()[tick][input]);
        sizes[input] += Double.isNaN(size) ? 0 : size;
      }
    }
    return new ExplainedShot(
        shot.id(),
        shot.label(),
        moments.alarm(),
        stored.plan().sampling().names(),
        found,
        sizes,
        AttentionMap.of(stored, moments));
  }

  /** A tick counts by its risk, or the many quiet ones would drown the few that matter. */
  private double weight(double output) {
    if (stored instanceof Classifier) {
      return 1;
    }
    return method == Explanation.Method.SHAP_OF_RISK ? output : Lanes.logistic(output);
  }

  /** At most so many of the indices below the count, evenly spread from the first to the last. */
  static IntStream spread(int count, int most) {
    return count <= most
        ? IntStream.range(0, count)
        : IntStream.range(0, most).map(i -> (int) ((long) i * (count - 1) / (most - 1)));
  }
}
