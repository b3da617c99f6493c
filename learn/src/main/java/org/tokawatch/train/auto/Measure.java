package org.tokawatch.train.auto;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Shot;
import org.tokawatch.train.TrainingSet;

/**
 * What a search is for: the shots that it holds out, and how answers on them are scored.
 *
 * @param <A> a model's answers on one shot
 */
interface Measure<A> {
  /** The shots that are searched on, and what is taught. */
  TrainingSet set();

  /** The shots that are held out in turn. */
  List<Shots> blocks();

  /** Those of all the blocks. */
  Shots tested();

  A answers(FeaturePlan plan, Model model, Shot shot);

  /** The merit of these members' blend on any choice of the tested shots, given by position. */
  ToDoubleFunction<List<Integer>> merit(List<Audition<A>> members);

  /** Whether the member is in the blend that is tried first. */
  boolean isUsual(Member member);

  Wording wording();

  /**
   * How the notes speak of merit.
   *
   * @param more what a better candidate had
   * @param heading of the scores, with places for the number of blocks and the shots
   */
  record Wording(String more, String heading, DoubleFunction<String> figure) {}

  /** The most multiply-adds at a tick. */
  default long allowed() {
    FeaturePlan plan = set().plan();
    return plan.offline() ? Long.MAX_VALUE : Operations.allowedIn(plan.sampling().step());
  }
}
