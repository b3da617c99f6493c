package org.tokawatch.report;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;
import org.tokawatch.study.Entry;

/**
 * One shot as the browser draws it. Curves are little-endian floats, which JSON carries in base 64.
 *
 * @param disruption its time; NaN for none
 * @param runs what each model made of the shot
 */
record ShotView(
    String name,
    double disruption,
    double mitigation,
    String cause,
    List<byte[]> clocks,
    List<Curve> signals,
    List<Run> runs) {
  private static final int MOST_POINTS = 1200;
  private static final int MOST_SIGNALS = 40;

  /** Values at the times of one of the shot's clocks. */
  record Curve(String name, String unit, int clock, byte[] values) {}

  /** The score has no values when only the outcome was stored. */
  record Run(
      String outcome,
      double severity,
      double alarm,
      float threshold,
      Curve score,
      List<Band> bands) {}

  /** States through the shot, as the first and last time and the class of each stay. */
  record Band(String name, List<double[]> stays) {}

  /** A model's result on the shot, with the fit that gave it. */
  record Judged(Entry.Fold fold, Scorecard.Result result) {}

  private static ShotView ofSignals(
      Shot shot, Map<String, String> units, double disruption, double mitigation, String cause) {
    ShotView view =
        new ShotView(
            shot.id().toString(),
            disruption,
            mitigation,
            cause,
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    shot.signals().keySet().stream()
        .sorted(Comparator.comparing(name -> !name.equals(Shot.CURRENT)))
        .limit(MOST_SIGNALS)
        .forEach(
            name ->
                view.signals.add(
                    view.curve(
                        name, units.getOrDefault(name, ""), shot.signal(name).orElseThrow())));
    return view;
  }

  /**
   * With the true and the predicted states of each classifier. A forecast is drawn at the time that
   * it is about.
   */
  static ShotView ofStates(
      Shot shot,
      Map<String, String> units,
      List<Classifier> classifiers,
      List<String> classes,
      List<Double> accuracies) {
    ShotView view = ofSignals(shot, units, Double.NaN, Double.NaN, "");
    double[] times = shot.times();
    Band truth =
        band(
            "true",
            times,
            0,
            Arrays.stream(times).mapToInt(shot.states().indexer(classes, 0)).toArray());
    for (int model = 0; model < accuracies.size(); model++) {
      List<Band> bands = new ArrayList<>(List.of(truth));
      if (model < classifiers.size()) {
        Classifier classifier = classifiers.get(model);
        bands.add(
            band(
                "predicted",
                times,
                classifier.horizon(),
                Arrays.stream(StateTrace.of(classifier, shot).states())
                    .map(state -> classes.indexOf(classifier.rule().classes().get(state)))
                    .toArray()));
      }
      double accuracy = accuracies.get(model);
      view.runs.add(
          new Run(
              ShotBrowser.agreement(accuracy),
              -accuracy,
              Double.NaN,
              0,
              view.curve("score", "", new Signal(new double[0], new float[0])),
              bands));
    }
    return view;
  }

  /** With no model, under a heading. */
  static ShotView example(Shot shot, Map<String, String> units, String heading) {
    ShotView view =
        ofSignals(
            shot, units, shot.label().time(), shot.label().mitigationTime(), shot.label().cause());
    view.runs.add(
        new Run(
            heading,
            0,
            Double.NaN,
            0,
            view.curve("score", "", new Signal(new double[0], new float[0])),
            List.of()));
    return view;
  }

  private static Band band(String name, double[] times, double later, int[] states) {
    return new Band(
        name,
        StateTrace.stays(states).stream()
            .filter(stay -> stay.state() >= 0)
            .map(
                stay ->
                    new double[] {
                      times[stay.from()] + later,
                      times[Math.min(stay.to(), times.length - 1)] + later,
                      stay.state()
                    })
            .toList());
  }

  static ShotView of(Shot shot, Map<String, String> units, List<Judged> judged) {
    HeldOut.TestShot facts = judged.getFirst().result.shot();
    ShotView view =
        ofSignals(shot, units, facts.disruptionTime(), facts.mitigationTime(), facts.cause());
    for (Judged each : judged) {
      Trace trace = each.fold.scorer().map(scorer -> scorer.traces().run(shot)).orElse(Trace.EMPTY);
      view.runs.add(
          new Run(
              each.result.outcome().toString(),
              severity(each.result),
              each.result.response().alarmTime(),
              each.fold.threshold(),
              view.curve("score", "", new Signal(trace.times(), trace.scores())),
              List.of()));
    }
    return view;
  }

  /** Orders shots of one outcome: the surest false alarms and the least suspected misses first. */
  static double severity(Scorecard.Result result) {
    double peak = Math.clamp(result.response().peak(), -Float.MAX_VALUE, Float.MAX_VALUE);
    return switch (result.outcome()) {
      case MISSED -> -peak;
      case PREMATURE -> result.warning();
      case TARDY, ON_TIME -> -result.warning();
      case FALSE_ALARM, QUIET, UNJUDGED, MITIGATED -> peak;
    };
  }

  int size() {
    return Stream.of(
                clocks.stream(),
                signals.stream().map(Curve::values),
                runs.stream().map(run -> run.score.values))
            .flatMap(arrays -> arrays)
            .mapToInt(bytes -> bytes.length / Float.BYTES)
            .sum()
        + runs.stream()
            .flatMap(run -> run.bands.stream())
            .mapToInt(band -> 6 * band.stays.size())
            .sum();
  }

  /**
   * A long signal is cut into stretches, and the extremes of each are kept, so no spike is lost.
   */
  private Curve curve(String name, String unit, Signal signal) {
    int stretch = signal.size() <= MOST_POINTS ? 2 : Math.ceilDiv(2 * signal.size(), MOST_POINTS);
    ByteBuffer times =
        ByteBuffer.allocate(2 * Float.BYTES * Math.ceilDiv(signal.size(), stretch))
            .order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer kept = ByteBuffer.allocate(times.capacity()).order(ByteOrder.LITTLE_ENDIAN);
    float[] values = signal.values();
    for (int first = 0; first < values.length; first += stretch) {
      int last = Math.min(first + stretch, values.length) - 1;
      int low = first;
      int high = last;
      for (int i = first; stretch > 2 && i <= last; i++) {
        low = values[i] < values[low] || Float.isNaN(values[low]) ? i : low;
        high = values[i] > values[high] || Float.isNaN(values[high]) ? i : high;
      }
      times.putFloat((float) signal.times()[first]).putFloat((float) signal.times()[last]);
      kept.putFloat(values[Math.min(low, high)]).putFloat(values[Math.max(low, high)]);
    }
    byte[] clock = times.array();
    int index =
        IntStream.range(0, clocks.size())
            .filter(i -> Arrays.equals(clocks.get(i), clock))
            .findFirst()
            .orElse(clocks.size());
    if (index == clocks.size()) {
      clocks.add(clock);
    }
    return new Curve(name, unit, index, kept.array());
  }
}
