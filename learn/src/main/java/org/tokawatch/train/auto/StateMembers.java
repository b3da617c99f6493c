package org.tokawatch.train.auto;

import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.net.Mlp;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.ShotLstm;
import org.tokawatch.train.net.Tcn;

/** What {@link StateAuto} tries. */
final class StateMembers {
  /** Few enough trees for several classes to fit inside the step of a fast light signal. */
  static final Member TREES =
      new Member(
          "boosting",
          new Boosting(100, 8, 24, 0.12, 50, 0.2, 1, 50, 63, true, 60_000),
          FeatureSet.RICH,
          1);

  private static final Member PERCEPTRON =
      new Member("mlp", new Mlp(64, 2, 0, schedule(1, 1000, 0, 0.004)), FeatureSet.RICH, 1);

  private StateMembers() {}

  /**
   * Three families that err in different ways. Small networks do better on new shots than large
   * ones.
   */
  static List<Member> usual(boolean offline) {
    Trainer memory = new ShotLstm(offline ? 16 : 32, offline, schedule(2, 400, 8, 0.01));
    return List.of(TREES, PERCEPTRON, new Member(memory.family(), memory, FeatureSet.RICH, 1));
  }

  /** The usual ones, and then larger ones that take far longer to fit. */
  static List<Member> all(boolean offline) {
    Trainer memory = new ShotLstm(48, offline, schedule(3, 1500, 8, 0.01));
    return Stream.concat(
            usual(offline).stream(),
            Stream.of(
                new Member("large boosting", Boosting.defaults().forStates(), FeatureSet.RICH, 1),
                new Member("large " + memory.family(), memory, FeatureSet.RICH, 1),
                new Member("tcn", Tcn.defaults().forStates(), FeatureSet.COMPACT, 1)))
        .toList();
  }

  private static Schedule schedule(int members, int updates, int batch, double learningRate) {
    return new Schedule(members, updates, batch, learningRate, 0.05, 1, 20, 0, 0, 0.3);
  }
}
