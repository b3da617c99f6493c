package org.tokawatch.train.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Label;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.Device;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.TrainingSet;

/**
 * Cross-validates several families over blocks of the training shots, and lets a {@link Jury} pick
 * one of them or a blend. The shots that set the threshold have no part in that.
 *
 * @param trials how many models are tried, each on every fold
 */
public record Auto(int trials, int folds) implements Chooser {
  public static final String NAME = "auto";

  /** Larger data is searched on a spread of its shots, and only the final fit takes them all. */
  private static final int MOST_TICKS = 600_000;

  private static final int MOST_SHOTS = 1200;
  private static final int FEWEST_SHOTS = 200;

  public Auto {
    BadInputException.requireRange("trials", trials, 4, members().toList().size());
    BadInputException.requireRange("folds", folds, 2, 20);
  }

  public static Auto defaults() {
    return new Auto(9, 4);
  }

  private static Stream<Member> members() {
    return Stream.of(List.of(Member.RULE), Member.TRIO, Member.OTHERS).flatMap(List::stream);
  }

  @Override
  public String family() {
    return NAME;
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.BROAD;
  }

  /** Given its features, it has nothing to choose from, and blends the usual three. */
  @Override
  public Model fit(TrainingSet set) {
    return new Committee(
            Member.TRIO.stream()
                .map(member -> new Committee.Seat(member, set.plan().features()))
                .toList())
        .fit(set);
  }

  @Override
  public Choice choose(Stage stage) {
    TrainingSet whole = stage.set(this);

    Shots shots = searched(whole);
    int blocks = Math.min(folds, shots.where(Label::isDisruptive).size());
    List<Audition> auditions = new ArrayList<>();
    List<BadInputException> refusals = new ArrayList<>();
    for (Member member : members().limit(trials).toList()) {
      try {
        auditions.add(Audition.of(member, stage.set(member).on(shots, whole.workers()), blocks));
      } catch (BadInputException e) {
        // Whoever asked for a GPU must hear that it failed, and not get a predictor without it.
        if (member.trainer().fitsNetworks() && whole.device() != Device.CPU) {
          throw e;
        }
        refusals.add(e);
      }
    }
    if (!refusals.isEmpty() && auditions.stream().allMatch(each -> each.seat().member().isRule())) {
      throw refusals.getFirst();
    }
    Choice choice =
        new Jury(whole.on(shots, whole.workers()), stage::rule, blocks).decide(auditions);
    return new Choice(
        choice.trainer(),
        Stream.concat(
                choice.reasons().stream(),
                refusals.stream()
                    .map(
                        e ->
                            "auto passed over a model. "
                                + Text.withoutFolders(String.valueOf(e.getMessage())))
                    .distinct())
            .toList());
  }

  /** The rarer class is kept whole until it fills half of the room. */
  private static Shots searched(TrainingSet set) {
    Shots all = set.shots();
    Shots some = all.spread(20);
    AtomicLong ticks = new AtomicLong(1);
    some.ids()
        .forEach(
            id ->
                ArmedTicks.times(
                    set.plan().sampling(), some.load(id), _ -> ticks.incrementAndGet()));
    int room = Math.clamp((long) MOST_TICKS * some.size() / ticks.get(), FEWEST_SHOTS, MOST_SHOTS);
    Shots disruptive = all.where(Label::isDisruptive);
    Shots safe = all.without(disruptive);
    Shots kept = disruptive.spread(Math.max(room / 2, room - safe.size()));
    return all.without(disruptive.without(kept))
        .without(safe.without(safe.spread(room - kept.size())));
  }

  @Override
  public boolean fitsNetworks() {
    return true;
  }
}
