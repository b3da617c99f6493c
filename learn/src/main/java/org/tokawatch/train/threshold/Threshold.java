package org.tokawatch.train.threshold;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.feature.Input;
import org.tokawatch.model.Model;
import org.tokawatch.model.OneFeature;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/** A threshold on one signal: the one, rising or falling, that has most disruptions on time. */
public record Threshold() implements Trainer {

  public static Threshold defaults() {
    return new Threshold();
  }

  @Override
  public String family() {
    return "threshold";
  }

  @Override
  public FeatureSet features() {
    return FeatureSet.VALUES;
  }

  @Override
  public boolean isRule() {
    return true;
  }

  @Override
  public Model fit(TrainingSet set) {
    List<Label> labels = set.shots().ids().stream().map(set.shots()::label).toList();
    List<List<Response>> byShot =
        set.workers()
            .map("trying signals", set.shots().ids(), id -> responses(set, set.shots().load(id)));
    int best = 0;
    double bestMerit = -1;
    for (int rule = 0; rule < 2 * set.width(); rule++) {
      int column = rule;
      Sweep sweep =
          Sweep.of(labels, byShot.stream().map(responses -> responses.get(column)).toList());
      double merit =
          sweep.best(set.falseAlarms()).onTime()
              + (Double.isNaN(sweep.auc()) ? 0 : sweep.auc() / 2);
      boolean clockRunsBackwards =
          rule % 2 == 1 && set.plan().features().get(rule / 2).signal().equals(Input.TIME);
      if (merit > bestMerit && !clockRunsBackwards) {
        best = rule;
        bestMerit = merit;
      }
    }
    return new OneFeature(set.width(), best / 2, best % 2 == 0);
  }

  /** The response of each rule: every feature rising, then falling. */
  private static List<Response> responses(TrainingSet set, Shot shot) {
    WarningWindow window = set.window();
    float[] early = new float[2 * set.width()];
    float[] peaks = new float[early.length];
    Arrays.fill(early, Float.NEGATIVE_INFINITY);
    Arrays.fill(peaks, Float.NEGATIVE_INFINITY);
    ArmedTicks.visit(
        set.plan(),
        shot,
        (time, features) -> {
          double warning = shot.label().end() - time;
          if (window.tooLate(warning)) {
            return;
          }
          float[] values = features.get();
          for (int rule = 0; rule < peaks.length; rule++) {
            peaks[rule] = Math.max(peaks[rule], OneFeature.risk(values[rule / 2], rule % 2 == 0));
          }
          if (window.tooEarly(warning)) {
            System.arraycopy(peaks, 0, early, 0, peaks.length);
          }
        });
    return IntStream.range(0, peaks.length)
        .mapToObj(rule -> new Response(early[rule], peaks[rule], peaks[rule], Double.NaN, false))
        .toList();
  }

  @Override
  public Trainer forStates() {
    throw new BadInputException(
        "The threshold model is for disruptions. For states, choose another, such as boosting.");
  }
}
