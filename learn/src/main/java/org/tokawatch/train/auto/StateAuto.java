package org.tokawatch.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.model.Model;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.StateCensus;
import org.tokawatch.train.StateChooser;
import org.tokawatch.train.StateLesson;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * {@link Auto} for states. Only shots that people labelled are held out, if there are any.
 *
 * @param trials how many models are tried, each on every fold
 * @param adjustments settings of its members, by keys such as {@code boosting.trees}
 */
public record StateAuto(int trials, int folds, Map<String, String> adjustments)
    implements StateChooser {
  /** Larger data is searched on a spread of its shots, and only the final fit takes them all. */
  private static final int MOST_TICKS = 400_000;

  private static final int MOST_SHOTS = 1200;
  private static final int FEWEST_SHOTS = 30;

  public StateAuto {
    BadInputException.requireRange("trials", trials, 2, StateMembers.all(false).size());
    BadInputException.requireRange("folds", folds, 2, 20);
    adjustments = Map.copyOf(adjustments);
  }

  public StateAuto(int trials, int folds) {
    this(trials, folds, Map.of());
  }

  @Override
  public Trainer adjusting(String key, String value) {
    return new StateAuto(trials, folds, Member.adding(adjustments, key, value));
  }

  public static StateAuto defaults() {
    return new StateAuto(3, 3);
  }

  @Override
  public String family() {
    return Auto.NAME;
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.RICH;
  }

  @Override
  public Model fit(TrainingSet set) {
    throw new BadInputException("StateAuto chooses classifiers. Give it to a StateTraining.");
  }

  @Override
  public Chooser.Choice choose(Stage stage) {
    TrainingSet whole = stage.set(this);
    int room = Math.clamp(Auto.shotsWith(MOST_TICKS, whole), FEWEST_SHOTS, MOST_SHOTS);
    Shots testable = StateCensus.testable(whole.shots());
    Shots tested = testable.spread(room);
    Shots others = whole.shots().without(testable).spread(room - tested.size());
    Shots shots = whole.shots().without(whole.shots().without(tested).without(others));
    List<Shots> blocks = List.copyOf(tested.blocks(folds).values());
    StateLesson lesson = inEveryFit(stage.lesson(), blocks, others);
    boolean offline = whole.plan().offline();
    if (blocks.size() < 2 || lesson.classes() < 2) {
      Member trees = StateMembers.TREES;
      return new Chooser.Choice(
          new Committee(List.of(new Committee.Seat(trees, stage.set(trees).plan().features()))),
          List.of(
              "auto chose %s without a trial, as too few shots share their states to compare models on."
                  .formatted(trees.name())));
    }
    return new Jury<>(
            new Agreement(
                whole.on(shots, whole.workers()).teaching(lesson),
                blocks,
                stage.rule(shots, lesson),
                Member.adjusted(StateMembers.usual(offline), adjustments)))
        .hear(
            Member.adjusted(StateMembers.all(offline).subList(0, trials), adjustments),
            member -> stage.set(member).teaching(lesson));
  }

  /**
   * Without any state that is in one block alone, which no fit could both learn and be tested on.
   */
  private static StateLesson inEveryFit(StateLesson lesson, List<Shots> blocks, Shots others) {
    List<Set<Integer>> taught =
        Stream.concat(blocks.stream(), Stream.of(others))
            .map(block -> classesIn(block, lesson))
            .toList();
    return new StateLesson(
        IntStream.range(0, lesson.classes())
            .filter(state -> taught.stream().filter(block -> block.contains(state)).count() > 1)
            .mapToObj(lesson.names()::get)
            .toList(),
        lesson.horizon());
  }

  private static Set<Integer> classesIn(Shots shots, StateLesson lesson) {
    return shots.ids().stream()
        .map(shots::load)
        .flatMap(shot -> Arrays.stream(shot.times()).mapToInt(lesson.of(shot)).distinct().boxed())
        .collect(Collectors.toSet());
  }

  @Override
  public boolean fitsNetworks() {
    return true;
  }
}
