package org.tokawatch.train.auto;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.alarm.ScoreFilter;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Model;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/**
 * A member's risks on shots that it was not fitted on, from which any blend can be judged without
 * another fit.
 *
 * @param risks for each shot, in order
 * @param operations of its largest model, for each tick
 */
record Audition(Committee.Seat seat, List<Trace> risks, long operations) {
  private record Fold(Map<ShotId, Trace> risks, long operations) {}

  /** Folds are blocks of each class, so that every fit has both. */
  static Audition of(Member member, TrainingSet set, int folds) {
    Workers inFold =
        set.workers().threads() > folds ? set.workers().reportingTo(Progress.SILENT) : Workers.ONE;
    List<Fold> fitted =
        set.workers()
            .map(
                "trying " + member.name(),
                IntStream.range(0, folds).boxed().toList(),
                fold -> fold(member, set, set.shots().blockOfEachClass(fold, folds), inFold));
    Map<ShotId, Trace> risks = new HashMap<>();
    fitted.forEach(fold -> risks.putAll(fold.risks));
    return new Audition(
        new Committee.Seat(member, set.plan().features()),
        set.shots().ids().stream().map(id -> Objects.requireNonNull(risks.get(id))).toList(),
        fitted.stream().mapToLong(Fold::operations).max().orElseThrow());
  }

  private static Fold fold(Member member, TrainingSet set, Shots held, Workers workers) {
    Model model = member.fit(set.on(set.shots().without(held), workers));
    Map<ShotId, Trace> risks = new ConcurrentHashMap<>();
    workers.forEach(
        held.size(),
        index -> {
          ShotId id = held.ids().get(index);
          risks.put(id, Trace.ofRisks(set.plan(), model, held.load(id)));
        });
    return new Fold(risks, Operations.of(model));
  }

  /** A member that is listed twice runs once. */
  static long operations(List<Audition> members) {
    return members.stream().distinct().mapToLong(Audition::operations).sum();
  }

  /** The scores of one shot, had these members been blended. */
  static Trace scores(List<Audition> members, int shot, AlarmRule rule) {
    Trace first = members.getFirst().risks.get(shot);
    ScoreFilter filter = new ScoreFilter(rule);
    float[] scores = new float[first.times().length];
    for (int tick = 0; tick < scores.length; tick++) {
      double sum = 0;
      for (Audition member : members) {
        sum += Blend.logOdds(member.risks.get(shot).scores()[tick]);
      }
      scores[tick] =
          filter.next(
              members.size() == 1 ? first.scores()[tick] : Lanes.logistic(sum / members.size()));
    }
    return new Trace(first.times(), scores, false);
  }
}
