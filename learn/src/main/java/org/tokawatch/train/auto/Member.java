package org.tokawatch.train.auto;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tokawatch.model.Model;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Settings;
import org.tokawatch.train.StateLesson;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.Mlp;
import org.tokawatch.train.net.Tcn;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.threshold.Threshold;

/**
 * A family with its settings, features and horizon: one of the things that {@link Auto} tries.
 *
 * @param stretch how far into the warning window ticks are positive, as a multiple of the usual
 */
record Member(String name, Trainer trainer, FeatureSet features, double stretch)
    implements Trainer {
  /** Random thresholds keep trees from recognising single shots by their exact levels. */
  private static final Trainer TREES =
      new Boosting(300, 8, 16, 0.05, 100, 0.25, 1, 50, 63, true, 160_000);

  /** Few enough rows for the machine to be quick in the loop. */
  private static final Trainer MACHINE = new Svm(1, 0, 0.5, 16_000);

  private static final Trainer PERCEPTRONS = Settings.change(Mlp.defaults(), "members", "5");

  static final Member RULE =
      new Member("a one-signal rule", Threshold.defaults(), FeatureSet.VALUES, 1);

  /** Three families that err in different ways. */
  static final List<Member> TRIO =
      List.of(
          new Member("boosting", TREES, FeatureSet.BROAD, 1),
          new Member("svm", MACHINE, FeatureSet.BROAD, 1),
          new Member("mlp", PERCEPTRONS, FeatureSet.BROAD, 1));

  /** The most promising first. */
  static final List<Member> OTHERS =
      List.of(
          new Member(
              "boosting on rich features",
              Settings.change(TREES, "feature_share", "0.15"),
              FeatureSet.RICH,
              1),
          new Member(
              "svm with a long horizon", new Svm(0.33, 0, 0.5, 40_000), FeatureSet.COMPACT, 1.5),
          new Member("boosting with a short horizon", TREES, FeatureSet.BROAD, 0.4),
          new Member("lstm", Lstm.defaults(), FeatureSet.COMPACT, 1),
          new Member("mlp on rich features", Mlp.defaults(), FeatureSet.RICH, 1),
          new Member("boosting with a long horizon", TREES, FeatureSet.BROAD, 2),
          new Member("tcn", Tcn.defaults(), FeatureSet.COMPACT, 1),
          new Member("svm with a short horizon", MACHINE, FeatureSet.COMPACT, 0.4));

  static Map<String, String> adding(Map<String, String> adjustments, String key, String value) {
    Map<String, String> more = new HashMap<>(adjustments);
    more.put(key, value);
    return more;
  }

  /** The members, with those of the settings that are written as {@code family.key} for theirs. */
  static List<Member> adjusted(List<Member> members, Map<String, String> adjustments) {
    return members.stream().map(member -> member.adjusted(adjustments)).toList();
  }

  private Member adjusted(Map<String, String> adjustments) {
    Trainer changed = trainer;
    for (String key : Settings.of(trainer).keySet()) {
      String value = adjustments.get(family() + "." + key);
      changed = value == null ? changed : Settings.change(changed, key, value);
    }
    return new Member(name, changed, features, stretch);
  }

  @Override
  public String family() {
    return trainer.family();
  }

  @Override
  public Model fit(TrainingSet set) {
    return set.target() instanceof StateLesson
        ? trainer.fitClasses(set)
        : trainer.fit(set.teaching(set.target().inTime(set.window(), stretch)));
  }

  @Override
  public boolean isRule() {
    return trainer.isRule();
  }
}
