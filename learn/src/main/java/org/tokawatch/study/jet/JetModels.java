package org.tokawatch.study.jet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tokawatch.base.Text;
import org.tokawatch.search.Axis;
import org.tokawatch.train.Settings;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.svm.TieredSvm;

/** The paper's five models at its settings, and the grid that is searched about each. */
final class JetModels {
  private static final int ROWS = 100_000;

  private static final Map<String, String> GRIDS =
      Map.of(
          "svm",
          "c=0.33,3 gamma=0.03,0.1,0.3",
          "tiered-svm",
          "gamma=0.1,0.3 second_c=0.01,1",
          "forest",
          "min_leaf=1,20",
          "boosting",
          "depth=2,3 learning_rate=0.02,0.1",
          "lstm",
          "hidden=18,22 layers=1,2");

  private JetModels() {}

  /** What the paper does not state is scikit-learn's default, which it used. */
  static List<Trainer> published(boolean portable, int window) {
    Svm svm = new Svm(0.33, 0.1, 0, ROWS);
    return List.of(
        svm,
        new TieredSvm(svm, 0.01),
        new Forest(1000, 1000, 1, 0, ROWS),
        new Boosting(1000, 3, 8, 0.1, 1, 1, 1, 0, 255, false, ROWS),
        new Lstm(
            portable ? 18 : 22, portable ? 1 : 2, window, 0, Schedule.plain(1000, 256, 0.003)));
  }

  /** Every combination of the grid's values, by a description of it. */
  static Map<String, Trainer> grid(Trainer centre) {
    Map<String, Trainer> points = new LinkedHashMap<>();
    for (Map<String, String> point :
        Axis.grid(Axis.parseAll(Objects.requireNonNull(GRIDS.get(centre.family()))))) {
      Trainer trainer = centre;
      for (Map.Entry<String, String> setting : point.entrySet()) {
        trainer = Settings.change(trainer, setting.getKey(), setting.getValue());
      }
      points.put(Text.settings(point), trainer);
    }
    return points;
  }
}
