package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.StateMonitor;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Shot;

/**
 * A classifier's answer at each row of one shot.
 *
 * @param states indices of its classes
 * @param probabilities [row][class]
 */
public record StateTrace(double[] times, int[] states, float[][] probabilities) {
  /** A live classifier is played sample by sample, as in the control loop. */
  public static StateTrace of(Classifier classifier, Shot shot) {
    Shot.Rows rows = shot.rows(classifier.plan().sampling().names());
    StateTrace trace =
        new StateTrace(
            rows.times(), new int[rows.times().length], new float[rows.times().length][]);
    if (classifier.plan().offline()) {
      trace.fillOffline(classifier, shot);
      return trace;
    }
    StateMonitor monitor = classifier.monitor();
    AtomicInteger row = new AtomicInteger();
    rows.play(
        (time, sample) -> {
          trace.states[row.get()] = monitor.step(time, sample);
          trace.probabilities[row.getAndIncrement()] = monitor.scores().clone();
        });
    return trace;
  }

  /** Each row takes the nearest tick of the likeliest path. */
  private void fillOffline(Classifier classifier, Shot shot) {
    TickAnswers answers = TickAnswers.of(classifier.plan(), classifier.model(), shot);
    boolean none = answers.times().length == 0;
    double[] ticks = none ? new double[1] : answers.times();
    float[][] all = none ? new float[][] {classifier.rule().priors()} : answers.probabilities();
    int[] path = classifier.rule().likeliestPath(all);
    for (int row = 0; row < times.length; row++) {
      int tick =
          Math.max(0, Clocks.indexAt(ticks, times[row] + classifier.plan().sampling().step() / 2));
      states[row] = path[tick];
      probabilities[row] = all[tick];
    }
  }

  /** The rows from one up to another, which are all in one state. */
  public record Stay(int from, int to, int state) {}

  public static List<Stay> stays(int[] states) {
    List<Stay> stays = new ArrayList<>();
    for (int row = 1, first = 0; row <= states.length; row++) {
      if (row == states.length || states[row] != states[first]) {
        stays.add(new Stay(first, row, states[first]));
        first = row;
      }
    }
    return stays;
  }
}
