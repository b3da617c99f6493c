package org.tokawatch.train.auto;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.tokawatch.dataset.Shots;
import org.tokawatch.model.Model;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/**
 * A member's answers on shots that it was not fitted on, from which any blend can be judged without
 * another fit.
 *
 * @param answers for each tested shot, in order
 * @param operations of its largest model, for each tick
 */
record Audition<A>(Committee.Seat seat, List<A> answers, long operations) {
  private record Fold<A>(Map<ShotId, A> answers, long operations) {}

  /** The set has the member's own features. */
  static <A> Audition<A> of(Member member, TrainingSet set, Measure<A> measure) {
    List<Shots> blocks = measure.blocks();
    Workers inFold =
        set.workers().threads() > blocks.size()
            ? set.workers().reportingTo(Progress.SILENT)
            : Workers.ONE;
    List<Fold<A>> fitted =
        set.workers()
            .map(
                "trying " + member.name(),
                blocks,
                held -> fold(member, set.on(set.shots().without(held), inFold), held, measure));
    Map<ShotId, A> answers = new HashMap<>();
    fitted.forEach(fold -> answers.putAll(fold.answers));
    return new Audition<>(
        new Committee.Seat(member, set.plan().features()),
        measure.tested().ids().stream().map(id -> Objects.requireNonNull(answers.get(id))).toList(),
        fitted.stream().mapToLong(Fold::operations).max().orElseThrow());
  }

  private static <A> Fold<A> fold(Member member, TrainingSet set, Shots held, Measure<A> measure) {
    Model model = member.fit(set);
    Map<ShotId, A> answers = new ConcurrentHashMap<>();
    set.workers()
        .forEach(
            held.size(),
            index -> {
              ShotId id = held.ids().get(index);
              answers.put(id, measure.answers(set.plan(), model, held.load(id)));
            });
    return new Fold<>(answers, Operations.of(model));
  }

  /** A member that is listed twice runs once. */
  static <A> long operations(List<Audition<A>> members) {
    return members.stream().distinct().mapToLong(Audition::operations).sum();
  }
}
