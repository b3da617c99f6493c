package org.tokawatch.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

/**
 * What retraining gains. Each block of shots but the first is tested by a model that was fitted on
 * all the blocks before it, and by one that was fitted on the first alone.
 *
 * @param evaluation has both of each model, and baselines that are refitted for each block
 */
public record WalkForward(Evaluation evaluation, List<Gain> gains) {
  /** A model's rates when it is retrained, less those when it is trained once, paired by shot. */
  public record Gain(String model, Difference onTime, Difference falseAlarms) {}

  /** The blocks are parts of the shots, the earliest first. */
  public static WalkForward of(Comparison comparison, Shots shots, List<Shots> blocks) {
    if (blocks.size() < 3 || blocks.stream().anyMatch(block -> block.size() == 0)) {
      throw new BadInputException(
          shots.name()
              + " must make at least 3 blocks of shots to walk forward through: one to train on, one to add, and one to test on. Give --folds 3 or more, or more shots or campaigns.");
    }
    if (shots.spansMachines()) {
      throw new BadInputException(
          shots.name()
              + " has shots of several machines, whose numbers do not say which came first. Walk forward through the shots of one.");
    }
    List<Training> paced =
        comparison.trainings().stream().map(each -> each.pacedBy(blocks.getFirst())).toList();
    Evaluation walked =
        new Comparison(paced, comparison.outside()).run(shots, splits(shots, blocks));
    if (walked.entries().getFirst().folds().size() < blocks.size() - 1) {
      throw new BadInputException(
          "A whole block of " + shots.name() + " repeats earlier shots. Remove the repeats.");
    }
    List<Entry> entries = new ArrayList<>();
    List<Gain> gains = new ArrayList<>();
    for (Entry entry : walked.entries()) {
      if (paced.stream().noneMatch(each -> each.trainer().family().equals(entry.name()))) {
        entries.add(entry);
        continue;
      }
      Entry once = trainedOnce(entry, shots, paced.getFirst().workers().within("trained once"));
      entries.add(new Entry(entry.name() + " retrained", false, entry.folds()));
      entries.add(once);
      gains.add(
          new Gain(
              entry.name(),
              Difference.of(entry.card(), once.card(), Outcome.ON_TIME),
              Difference.of(entry.card(), once.card(), Outcome.FALSE_ALARM)));
    }
    return new WalkForward(
        new Evaluation(
            shots, walked.labels(), walked.tested(), walked.goal(), entries, walked.notes()),
        gains);
  }

  private static List<Split> splits(Shots shots, List<Shots> blocks) {
    String description =
        "all after the earliest %d, in %d blocks, each tested after training on the shots before it"
            .formatted(blocks.getFirst().size(), blocks.size() - 1);
    List<Split> splits = new ArrayList<>();
    Set<ShotId> earlier = new HashSet<>(blocks.getFirst().ids());
    for (Shots block : blocks.subList(1, blocks.size())) {
      splits.add(new Split(shots.keep(earlier::contains), block, description));
      earlier.addAll(block.ids());
    }
    return splits;
  }

  /** The first fold's predictor on the test shots of every fold, in the same order. */
  private static Entry trainedOnce(Entry retrained, Shots shots, Workers workers) {
    Entry.Fold first = retrained.folds().getFirst();
    List<Scorer> scorer = List.of(first.scorer().orElseThrow());
    List<Entry.Fold> folds = new ArrayList<>(List.of(first));
    for (Entry.Fold fold : retrained.folds().subList(1, retrained.folds().size())) {
      Set<ShotId> tested =
          fold.card().results().stream().map(Scorecard.Result::id).collect(Collectors.toSet());
      Scorecard card =
          Scorecard.of(scorer, shots.keep(tested::contains), first.card().window(), workers)
              .getFirst();
      folds.add(new Entry.Fold(card, first.threshold(), first.scorer()));
    }
    return new Entry(retrained.name() + " trained once", false, folds);
  }
}
