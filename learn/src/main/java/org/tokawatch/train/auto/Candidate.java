package org.tokawatch.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.alarm.Response;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.shot.Label;
import org.tokawatch.train.TrainingSet;

/**
 * One member or a blend, and how it did out of fold.
 *
 * @param merit the share of disruptions on time, as a mean over budgets around the user's. At one
 *     budget alone it would hang on two or three safe shots.
 * @param resampled the same for each resampling of the shots, which all candidates share
 */
record Candidate(List<Audition> members, double merit, double[] resampled) {
  private static final double[] BUDGETS = {0.5, 1, 1.5, 2, 3};
  private static final int RESAMPLINGS = 100;

  static Candidate of(List<Audition> members, TrainingSet set, AlarmRule rule) {
    List<Label> labels = set.shots().ids().stream().map(set.shots()::label).toList();
    int shots = labels.size();
    List<Response> responses =
        IntStream.range(0, shots)
            .mapToObj(
                shot ->
                    Audition.scores(members, shot, rule)
                        .response(labels.get(shot), set.window(), 2))
            .toList();
    double[] resampled = new double[RESAMPLINGS];
    set.workers()
        .forEach(
            RESAMPLINGS,
            draw -> {
              List<Integer> drawn =
                  Seeds.random(set.seed(), draw).ints(shots, 0, shots).boxed().toList();
              resampled[draw] =
                  merit(
                      Sweep.of(
                          drawn.stream().map(labels::get).toList(),
                          drawn.stream().map(responses::get).toList()),
                      set.falseAlarms());
            });
    return new Candidate(members, merit(Sweep.of(labels, responses), set.falseAlarms()), resampled);
  }

  private static double merit(Sweep sweep, double falseAlarms) {
    return Arrays.stream(BUDGETS)
            .map(factor -> sweep.best(factor * falseAlarms).onTime())
            .average()
            .orElseThrow()
        / Math.max(1, sweep.disruptions());
  }

  /** The standard error of the difference in merit, paired by shot. */
  double noise(Candidate other) {
    return Quantiles.of(
            IntStream.range(0, RESAMPLINGS).boxed().toList(),
            draw -> resampled[draw] - other.resampled[draw])
        .deviation();
  }

  boolean isBlend() {
    return members.size() > 1;
  }

  long operations() {
    return Audition.operations(members);
  }

  Committee committee() {
    return new Committee(members.stream().map(Audition::seat).toList());
  }

  String name() {
    return (isBlend() ? "the blend " : "") + committee().name();
  }
}
