package org.tokawatch.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.evaluation.TickAnswers;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.kernel.Floats;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.state.StateFilter;
import org.tokawatch.state.StateRule;
import org.tokawatch.train.TrainingSet;

/** Cohen's kappa over the ticks of the held-out shots, after the classifier's own smoothing. */
record Agreement(TrainingSet set, List<Shots> blocks, StateRule rule, List<Member> usual)
    implements Measure<Agreement.Told> {

  /**
   * One shot.
   *
   * @param truth the class at each tick; negative where there is none
   * @param probabilities [tick][class]
   */
  record Told(int[] truth, float[][] probabilities) {}

  @Override
  public Shots tested() {
    Set<ShotId> held =
        blocks.stream().flatMap(block -> block.ids().stream()).collect(Collectors.toSet());
    return set.shots().keep(held::contains);
  }

  @Override
  public Told answers(FeaturePlan plan, Model model, Shot shot) {
    TickAnswers answers = TickAnswers.of(plan, model, shot);
    return new Told(
        Arrays.stream(answers.times()).mapToInt(set.target().of(shot)).toArray(),
        answers.probabilities());
  }

  @Override
  public ToDoubleFunction<List<Integer>> merit(List<Audition<Told>> members) {
    List<List<Integer>> confusions =
        IntStream.range(0, members.getFirst().answers().size())
            .mapToObj(
                shot -> confusion(members.stream().map(each -> each.answers().get(shot)).toList()))
            .toList();
    return drawn -> {
      double kappa =
          StateMatrix.sum(rule.classes().size(), drawn.stream().map(confusions::get)).kappa();
      return Double.isNaN(kappa) ? 0 : kappa; // the drawn shots have one state between them
    };
  }

  /** Of one shot, had these answers been blended. */
  private List<Integer> confusion(List<Told> told) {
    int classes = rule.classes().size();
    int[] truth = told.getFirst().truth;
    int[] states =
        states(
            IntStream.range(0, truth.length)
                .mapToObj(tick -> blend(told, tick))
                .toArray(float[][]::new));
    int[] counts = new int[classes * classes];
    for (int tick = 0; tick < truth.length; tick++) {
      if (truth[tick] >= 0) {
        counts[truth[tick] * classes + states[tick]]++;
      }
    }
    return Arrays.stream(counts).boxed().toList();
  }

  private float[] blend(List<Told> told, int tick) {
    if (told.size() == 1) {
      return told.getFirst().probabilities[tick].clone();
    }
    float[] votes = new float[rule.classes().size()];
    told.forEach(each -> Blend.vote(1.0 / told.size(), each.probabilities[tick], votes));
    Blend.count(votes);
    return votes;
  }

  private int[] states(float[][] probabilities) {
    if (set.plan().offline()) {
      return rule.likeliestPath(probabilities);
    }
    StateFilter filter = new StateFilter(rule);
    int[] states = new int[probabilities.length];
    for (int tick = 0; tick < states.length; tick++) {
      filter.next(probabilities[tick]);
      states[tick] = Floats.indexOfLargest(probabilities[tick]);
    }
    return states;
  }

  @Override
  public boolean isUsual(Member member) {
    return usual.contains(member);
  }

  @Override
  public Wording wording() {
    return new Wording(
        "a higher kappa", "kappas over %d blocks of %s", kappa -> Text.fixed(kappa, 3));
  }
}
