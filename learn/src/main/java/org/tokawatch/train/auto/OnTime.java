package org.tokawatch.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.ScoreFilter;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * The share of disruptions on time, as a mean over budgets around the user's. At one budget alone
 * it would hang on two or three safe shots.
 */
record OnTime(TrainingSet set, Function<Trainer, AlarmRule> rules, int folds)
    implements Measure<Trace> {
  private static final double[] BUDGETS = {0.5, 1, 1.5, 2, 3};

  /** Blocks of each class, so that every fit has both. */
  @Override
  public List<Shots> blocks() {
    return IntStream.range(0, folds)
        .mapToObj(fold -> set.shots().blockOfEachClass(fold, folds))
        .toList();
  }

  @Override
  public Shots tested() {
    return set.shots();
  }

  @Override
  public Trace answers(FeaturePlan plan, Model model, Shot shot) {
    return Trace.ofRisks(plan, model, shot);
  }

  @Override
  public ToDoubleFunction<List<Integer>> merit(List<Audition<Trace>> members) {
    AlarmRule rule = rules.apply(members.getFirst().seat().member());
    List<Label> labels = set.shots().ids().stream().map(set.shots()::label).toList();
    List<Response> responses =
        IntStream.range(0, labels.size())
            .mapToObj(
                shot -> scores(members, shot, rule).response(labels.get(shot), set.window(), 2))
            .toList();
    return drawn ->
        onTime(
            Sweep.of(
                drawn.stream().map(labels::get).toList(),
                drawn.stream().map(responses::get).toList()));
  }

  private double onTime(Sweep sweep) {
    return Arrays.stream(BUDGETS)
            .map(factor -> sweep.best(factor * set.falseAlarms()).onTime())
            .average()
            .orElseThrow()
        / Math.max(1, sweep.disruptions());
  }

  /** The scores of one shot, had these members been blended. */
  private static Trace scores(List<Audition<Trace>> members, int shot, AlarmRule rule) {
    Trace first = members.getFirst().answers().get(shot);
    ScoreFilter filter = new ScoreFilter(rule);
    float[] scores = new float[first.times().length];
    for (int tick = 0; tick < scores.length; tick++) {
      double sum = 0;
      for (Audition<Trace> member : members) {
        sum += Blend.logOdds(member.answers().get(shot).scores()[tick]);
      }
      scores[tick] =
          filter.next(
              members.size() == 1 ? first.scores()[tick] : Lanes.logistic(sum / members.size()));
    }
    return new Trace(first.times(), scores, false);
  }

  @Override
  public boolean isUsual(Member member) {
    return Member.TRIO.stream().map(Member::name).anyMatch(member.name()::equals);
  }

  @Override
  public Wording wording() {
    return new Wording(
        "more disruptions on time",
        "on-time rates"
            + (set.shots().count(Label::isSafe) > 0 ? " near the false-alarm budget" : "")
            + ", over %d blocks of %s that it may learn from, with thresholds chosen in hindsight",
        Text::percent);
  }
}
