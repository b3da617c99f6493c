package org.tokawatch.dataset;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.shot.ShotId;

/**
 * Shots to fit on, and others to test on.
 *
 * @param description how the test shots were chosen, in words
 */
public record Split(Shots train, Shots test, String description) {

  private static final String FLATTERS =
      ", which flatters a model as neighbouring shots are near repeats";

  static Split latest(Shots shots, double testShare) {
    BadInputException.requireRange("The share of test shots", testShare, 0.01, 0.99);
    Set<ShotId> test = new HashSet<>();
    for (List<ShotId> machine : byMachine(shots)) {
      test.addAll(
          machine.subList(machine.size() - count(machine.size(), testShare), machine.size()));
    }
    return holdingOut(shots, test, "the latest " + Text.percent(testShare) + " of the shots");
  }

  static Split random(Shots shots, double testShare, long seed) {
    BadInputException.requireRange("The share of test shots", testShare, 0.01, 0.99);
    List<ShotId> test =
        Seeds.shuffled(shots.ids(), seed).subList(0, count(shots.size(), testShare));
    return holdingOut(
        shots,
        Set.copyOf(test),
        "a random " + Text.percent(testShare) + " of the shots" + FLATTERS);
  }

  static List<Split> blocks(Shots shots, int count) {
    return folds(
        shots,
        byMachine(shots),
        count,
        "each of " + count + " blocks of consecutive shots in turn");
  }

  /** Holds out each campaign in turn. */
  public static List<Split> byCampaign(Shots shots) {
    Map<String, Shots> campaigns = shots.campaigns();
    if (campaigns.size() < 2 || shots.count(label -> label.campaign().isEmpty()) > 0) {
      throw new BadInputException(
          shots.name()
              + " cannot be split by campaign. Give every shot a 'campaign', in the data or the label file, and at least two different ones.");
    }
    return campaigns.values().stream()
        .map(
            test ->
                new Split(
                    shots.without(test),
                    test,
                    "each of " + campaigns.size() + " campaigns in turn"))
        .toList();
  }

  /** Holds out the last campaigns: the fewest that make half of this share, but never all. */
  public static Split lastCampaigns(Shots shots, double testShare) {
    Shots train = shots;
    List<Split> campaigns = byCampaign(shots);
    for (int last = campaigns.size() - 1;
        last > 0 && shots.size() - train.size() < testShare / 2 * shots.size();
        last--) {
      train = train.without(campaigns.get(last).test);
    }
    return new Split(
        train,
        shots.without(train),
        "the campaign " + Text.some(shots.without(train).campaigns().keySet()));
  }

  static List<Split> randomFolds(Shots shots, int count, long seed) {
    return folds(
        shots,
        List.of(Seeds.shuffled(shots.ids(), seed)),
        count,
        "each of " + count + " random parts in turn" + FLATTERS);
  }

  /**
   * Cuts each list into blocks. Earlier ones take the odd shots, as in NumPy's {@code array_split}.
   */
  private static List<Split> folds(
      Shots shots, List<List<ShotId>> lists, int count, String description) {
    BadInputException.requireRange(
        "The number of folds", count, 2, Math.clamp(shots.size(), 2, 100));
    List<Split> folds = new ArrayList<>();
    for (int fold = 0; fold < count; fold++) {
      Set<ShotId> test = new HashSet<>();
      for (List<ShotId> list : lists) {
        test.addAll(
            list.subList(start(fold, count, list.size()), start(fold + 1, count, list.size())));
      }
      folds.add(holdingOut(shots, test, description));
    }
    return folds;
  }

  private static int start(int block, int blocks, int shots) {
    return block * (shots / blocks) + Math.min(block, shots % blocks);
  }

  private static int count(int shots, double share) {
    return Math.min(shots, Math.max(1, (int) Math.round(shots * share)));
  }

  private static List<List<ShotId>> byMachine(Shots shots) {
    return List.copyOf(
        shots.ids().stream().collect(Collectors.groupingBy(ShotId::machine)).values());
  }

  private static Split holdingOut(Shots shots, Set<ShotId> test, String description) {
    return new Split(shots.keep(id -> !test.contains(id)), shots.keep(test::contains), description);
  }
}
