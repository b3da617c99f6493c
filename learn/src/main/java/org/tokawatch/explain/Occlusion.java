package org.tokawatch.explain;

import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.evaluation.TickAnswers;
import org.tokawatch.kernel.Floats;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.model.OneFeature;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.predictor.Stored;

/**
 * For any model: how far the log-odds fall when the shot is played again with one input at its
 * quiet value. Ratios, windows and the model's memory all follow the replaced input.
 */
record Occlusion(Stored stored, QuietPlasma quiet) implements Attributor {
  /** Nearer to 1 than this, a float cannot tell probabilities apart. */
  private static final double SUREST = 1 - 1e-7;

  @Override
  public double baseline() {
    return Double.NaN;
  }

  @Override
  public Attributions attribute(Moments moments) {
    Attributions found = Attributions.zeros(moments.times(), stored.inputs().size());
    run(
        visitor -> moments.play(stored.plan(), visitor),
        moments,
        (probabilities, tick) -> {
          found.classes()[tick] = Floats.indexOfLargest(probabilities);
          found.outputs()[tick] = logOdds(probabilities[found.classes()[tick]]);
        });
    for (int input : IntStream.range(0, stored.inputs().size()).toArray()) {
      run(
          visitor -> quiet.occlude(moments.rows(), input, moments.armed(), visitor),
          moments,
          (probabilities, tick) ->
              found.values()[tick][input] =
                  found.outputs()[tick] - logOdds(probabilities[found.classes()[tick]]));
    }
    return found;
  }

  /** Runs the model afresh, and hands on its answer at each explained tick. */
  private void run(
      Consumer<ArmedTicks.Visitor> shot, Moments moments, ObjIntConsumer<float[]> answers) {
    boolean remembers = remembers(stored.model());
    TickAnswers all =
        TickAnswers.of(
            stored.model(),
            visitor ->
                shot.accept(
                    (time, features) -> {
                      if (remembers || moments.indexOf(time) >= 0) {
                        visitor.tick(time, features);
                      }
                    }));
    for (int i = 0; i < all.times().length; i++) {
      int tick = moments.indexOf(all.times()[i]);
      if (tick >= 0) {
        answers.accept(all.probabilities()[i], tick);
      }
    }
  }

  private static boolean remembers(Model model) {
    return switch (model) {
      case TreeEnsemble _, RbfSvm _, Equation _, OneFeature _ -> false;
      case Network network -> network.window() != 1;
      case Tiered _ -> true;
      case Ensemble _, Blend _, OneVersusRest _ ->
          model.members().stream().anyMatch(Occlusion::remembers);
    };
  }

  private static double logOdds(float probability) {
    double bounded = Math.clamp(probability, Float.MIN_NORMAL, SUREST);
    return StrictMath.log(bounded / (1 - bounded));
  }
}
