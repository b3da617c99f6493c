package org.tokawatch.workbench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.tokawatch.alarm.Response;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/**
 * What a predictor makes of one shot, in the form of labels.
 *
 * @param kind disruptive or safe; empty for states, and where it could not judge
 * @param time of the disruption
 * @param alarmTime NaN for no alarm
 * @param uncertainty from 0 to 1; NaN where it could not judge
 */
record Suggestion(
    String source,
    String kind,
    double time,
    double alarmTime,
    List<Interval> intervals,
    double uncertainty) {

  /** A suggestion, and the scores behind it by their names. */
  record Scored(Suggestion suggestion, Supplier<Map<String, Signal>> scores) {}

  /** The quench is the detector's time of disruption, or NaN. */
  static Scored of(Stored stored, Shot shot, Timeline timeline, DoubleSupplier quench) {
    return switch (stored) {
      case Predictor predictor -> ofAlarm(predictor, shot, quench.getAsDouble());
      case Classifier classifier -> ofStates(classifier, shot, timeline);
    };
  }

  /** An alarm does not say when: that is the quench or, with none, the end of the plasma. */
  private static Scored ofAlarm(Predictor predictor, Shot shot, double quench) {
    Trace trace = Trace.of(predictor, shot);
    float threshold = predictor.alarm().threshold();
    Label untilQuench = Double.isNaN(quench) ? Label.NONE : Label.disruptive(quench, "", "");
    Response response =
        trace.response(untilQuench, predictor.provenance().goal().window(), threshold);
    Signal scores = new Signal(trace.times(), trace.scores());
    String source = Label.MODEL_MADE + " by " + predictor.provenance().family();
    double peak = response.lastPeak();
    Suggestion suggestion;
    if (!Double.isNaN(response.alarmTime())) {
      double[] armed = scores.present().times();
      double time = Double.isNaN(quench) ? armed[armed.length - 1] : quench;
      double doubt = threshold < 1 ? Math.max(0, (1 - peak) / (1 - threshold)) : 1;
      suggestion =
          new Suggestion(source, "disruptive", time, response.alarmTime(), List.of(), doubt);
    } else if (response.armed() && !response.faulted()) {
      suggestion =
          new Suggestion(source, "safe", Double.NaN, Double.NaN, List.of(), peak / threshold);
    } else {
      suggestion = new Suggestion(source, "", Double.NaN, Double.NaN, List.of(), Double.NaN);
    }
    return new Scored(suggestion, () -> Map.of("score", scores));
  }

  private static Scored ofStates(Classifier classifier, Shot shot, Timeline timeline) {
    StateTrace trace = StateTrace.of(classifier, shot);
    List<String> classes = classifier.rule().classes();
    String source = Label.MODEL_MADE + " by " + classifier.origin().family();
    List<Interval> intervals = new ArrayList<>();
    double certainty = 0;
    for (StateTrace.Stay stay : StateTrace.stays(trace.states())) {
      double sum = 0;
      for (int row = stay.from(); row < stay.to(); row++) {
        sum += trace.probabilities()[row][stay.state()];
      }
      certainty += sum / trace.times().length;
      intervals.add(
          new Interval(
              timeline.edge(stay.from()),
              timeline.edge(stay.to()),
              classes.get(stay.state()),
              Math.rint(1000 * sum / (stay.to() - stay.from())) / 1000,
              source,
              false));
    }
    return new Scored(
        new Suggestion(source, "", Double.NaN, Double.NaN, intervals, 1 - certainty),
        () -> probabilities(trace, classes));
  }

  private static Map<String, Signal> probabilities(StateTrace trace, List<String> classes) {
    Map<String, Signal> scores = new LinkedHashMap<>();
    for (int state = 0; state < classes.size(); state++) {
      float[] values = new float[trace.times().length];
      for (int row = 0; row < values.length; row++) {
        values[row] = trace.probabilities()[row][state];
      }
      scores.put(classes.get(state), new Signal(trace.times(), values));
    }
    return scores;
  }

  /** From 0, where it agrees with the labels, to 1; NaN with nothing to compare. */
  double disagreement(Label label, List<Interval> labelled) {
    if (!intervals.isEmpty()) {
      return Interval.disagreement(intervals, labelled);
    }
    if (kind.isEmpty() || !(label.isDisruptive() || label.isSafe())) {
      return Double.NaN;
    }
    return kind.equals(Text.words(label.kind())) ? 0 : 1 - uncertainty / 2;
  }
}
