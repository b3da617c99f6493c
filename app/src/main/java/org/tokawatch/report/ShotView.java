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
import org.tokawatch.evaluation.Trace;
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
  record Run(String outcome, double severity, double alarm, float threshold, Curve score) {}

  /** A model's result on the shot, with the fit that gave it. */
  record Judged(Entry.Fold fold, Scorecard.Result result) {}

  static ShotView of(Shot shot, Map<String, String> units, List<Judged> judged) {

    HeldOut.TestShot facts = judged.getFirst().result.shot();
    ShotView view =
        new ShotView(
            shot.id().toString(),
            facts.disruptionTime(),
            facts.mitigationTime(),
            facts.cause(),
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
    for (Judged each : judged) {
      Trace trace =
          each.fold.scorer().map(scorer -> scorer.traces().apply(shot)).orElse(Trace.EMPTY);
      view.runs.add(
          new Run(
              each.result.outcome().toString(),
              severity(each.result),
              each.result.response().alarmTime(),
              each.fold.threshold(),
              view.curve("score", "", new Signal(trace.times(), trace.scores()))));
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
