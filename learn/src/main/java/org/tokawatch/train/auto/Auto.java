package org.tokawatch.train.auto;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.model.Model;
import org.tokawatch.shot.Label;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * Cross-validates several families over blocks of the training shots, and lets a {@link Jury} pick
 * one of them or a blend. The shots that set the threshold have no part in that.
 *
 * @param trials how many models are tried, each on every fold
 * @param adjustments settings of its members, by keys such as {@code boosting.trees}
 */
public record Auto(int trials, int folds, Map<String, String> adjustments) implements Chooser {
  public static final String NAME = "auto";

  /** Larger data is searched on a spread of its shots, and only the final fit takes them all. */
  private static final int MOST_TICKS = 600_000;

  private static final int MOST_SHOTS = 1200;
  private static final int FEWEST_SHOTS = 200;

  public Auto {
    BadInputException.requireRange("trials", trials, 4, members().toList().size());
    BadInputException.requireRange("folds", folds, 2, 20);
    adjustments = Map.copyOf(adjustments);
  }

  public Auto(int trials, int folds) {
    this(trials, folds, Map.of());
  }

  @Override
  public Trainer adjusting(String key, String value) {
    return new Auto(trials, folds, Member.adding(adjustments, key, value));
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
    int blocks = Math.min(folds, shots.count(Label::isDisruptive));
    return new Jury<>(new OnTime(whole.on(shots, whole.workers()), stage::rule, blocks))
        .hear(Member.adjusted(members().limit(trials).toList(), adjustments), stage::set);
  }

  @Override
  public Trainer forStates() {
    return StateAuto.defaults();
  }

  /** About how many of the set's shots have so many ticks between them. */
  static long shotsWith(int ticks, TrainingSet set) {
    Shots some = set.shots().spread(20);
    AtomicLong counted = new AtomicLong(1);
    some.ids()
        .forEach(
            id ->
                ArmedTicks.times(
                    set.plan().sampling(), some.load(id), _ -> counted.incrementAndGet()));
    return (long) ticks * some.size() / counted.get();
  }

  /** The rarer class is kept whole until it fills half of the room. Mitigated shots come on top. */
  private static Shots searched(TrainingSet set) {
    Shots all = set.shots();
    int room = Math.clamp(shotsWith(MOST_TICKS, set), FEWEST_SHOTS, MOST_SHOTS);
    int disruptive = all.count(Label::isDisruptive);
    int kept = Math.min(disruptive, Math.max(room / 2, room - all.count(Label::isSafe)));
    return all.thinned(Label::isDisruptive, kept)
        .thinned(Label::isSafe, room - kept)
        .thinned(label -> !label.isDisruptive() && !label.isSafe(), room / 4);
  }

  @Override
  public boolean fitsNetworks() {
    return true;
  }
}
