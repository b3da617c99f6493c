package org.tokawatch.workbench;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A stay as the page has it: from one sample up to, and without, another, so that neighbours share
 * an edge.
 */
record Interval(
    double from, double to, String state, double confidence, String source, boolean reviewed) {

  Interval between(double start, double end) {
    return new Interval(start, end, state, confidence, source, reviewed);
  }

  static List<String> states(List<Interval> intervals) {
    return intervals.stream().map(Interval::state).distinct().sorted().toList();
  }

  /** The intervals laid on one another in order, without those that have no state. */
  static List<Interval> painted(List<Interval> layers) {
    TreeMap<Double, Interval> starts = new TreeMap<>();
    Interval blank = new Interval(0, 0, "", Double.NaN, "", false);
    starts.put(Double.NEGATIVE_INFINITY, blank);
    for (Interval layer : layers) {
      if (layer.from < layer.to) {
        Interval after = Objects.requireNonNull(starts.floorEntry(layer.to)).getValue();
        starts.subMap(layer.from, layer.to).clear();
        starts.put(layer.from, layer);
        starts.put(layer.to, after);
      }
    }
    return starts.entrySet().stream()
        .filter(start -> !start.getValue().state.isEmpty())
        .map(
            start ->
                start
                    .getValue()
                    .between(
                        start.getKey(), Objects.requireNonNull(starts.higherKey(start.getKey()))))
        .toList();
  }

  /** Of the time that both lists cover, the share in which their states differ; NaN for none. */
  static double disagreement(List<Interval> ones, List<Interval> others) {
    double shared = 0;
    double different = 0;
    for (int i = 0, j = 0; i < ones.size() && j < others.size(); ) {
      Interval one = ones.get(i);
      Interval other = others.get(j);
      double overlap = Math.max(0, Math.min(one.to, other.to) - Math.max(one.from, other.from));
      shared += overlap;
      different += one.state.equals(other.state) ? 0 : overlap;
      if (one.to < other.to) {
        i++;
      } else {
        j++;
      }
    }
    return different / shared;
  }
}
