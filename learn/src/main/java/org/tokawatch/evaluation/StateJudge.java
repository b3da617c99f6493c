package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/**
 * Compares answers with the labels of one shot. A row counts if it has a label, and so has the row
 * one horizon later.
 */
public final class StateJudge {
  private final ShotId id;
  private final int classes;
  private final double horizon;
  private final double[] times;
  private final int[] present;
  private final int[] wanted;

  public StateJudge(Shot shot, List<String> classes, double horizon) {
    this.classes = classes.size();
    this.horizon = horizon;
    id = shot.id();
    times = shot.times();
    present = Arrays.stream(times).mapToInt(shot.states().indexer(classes, 0)).toArray();
    wanted = Arrays.stream(times).mapToInt(shot.states().indexer(classes, horizon)).toArray();
  }

  /** The true class at each row; negative where there is none. */
  public int[] present() {
    return present;
  }

  /** The true class one horizon after each row, which is the right answer there. */
  public int[] wanted() {
    return wanted;
  }

  /** The answers are a class for each row. */
  public StateTest.Result judge(int[] answers) {
    int[] confusion = new int[classes * classes];
    int[] changed = new int[confusion.length];
    List<StateTest.Transition> transitions = new ArrayList<>();
    for (int row = 0, entered = 0; row < times.length; row++) {
      if (present[row] >= 0 && wanted[row] >= 0) {
        confusion[wanted[row] * classes + answers[row]]++;
        changed[wanted[row] * classes + answers[row]] += wanted[row] == present[row] ? 0 : 1;
      }
      if (row > 0 && present[row] != present[row - 1]) {
        if (present[row] >= 0 && present[row - 1] >= 0) {
          transitions.add(
              new StateTest.Transition(
                  present[row - 1],
                  (float) error(answers, entered, row),
                  (float) lead(answers, entered, row)));
        }
        entered = row;
      }
    }
    return new StateTest.Result(
        id.machine(),
        id.number(),
        Arrays.stream(confusion).boxed().toList(),
        Arrays.stream(changed).boxed().toList(),
        transitions);
  }

  /**
   * To the nearest entry of the answers into the new state, from the start of the old stay to the
   * end of the new one.
   */
  private double error(int[] answers, int entered, int change) {
    double nearest = Double.NaN;
    int first = entered;
    while (first > 0 && times[first - 1] + horizon >= times[entered]) {
      first--;
    }
    for (int row = Math.max(1, first);
        row < times.length && (row < change || present[row] == present[change]);
        row++) {
      double error = times[row] + horizon - times[change];
      if (answers[row] == present[change]
          && answers[row - 1] != answers[row]
          && !(Math.abs(nearest) <= Math.abs(error))) {
        nearest = error;
      }
    }
    return nearest;
  }

  /**
   * From the start of the last unbroken warning within the horizon before the change. One that was
   * on all through a stay longer than the horizon is no warning of its end.
   */
  private double lead(int[] answers, int entered, int change) {
    int old = present[change - 1];
    int until = change;
    while (until > entered
        && answers[until - 1] == old
        && times[change] - times[until - 1] < horizon) {
      until--;
    }
    int since = until;
    while (since > entered && answers[since - 1] != old) {
      since--;
    }
    boolean always =
        since == entered && times[change] - times[entered] > horizon + WarningWindow.SLACK;
    return since == until || always ? 0 : times[change] - times[since];
  }
}
