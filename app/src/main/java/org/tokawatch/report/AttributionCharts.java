package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.explain.AttentionMap;
import org.tokawatch.explain.Attributions;
import org.tokawatch.explain.ExplainedShot;
import org.tokawatch.explain.Explanation;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.shot.Clocks;

/** The charts of one explained shot, in which the model was armed. */
record AttributionCharts(Explanation explanation, ExplainedShot shot) {
  /** How many of the signals that raised an alarm are named, and so drawn. */
  static final int NAMED = 3;

  private static final int CURVES = 5;
  private static final int MAP_SIDE = 80;

  List<Chart> all() {
    return Stream.concat(
            Stream.of(overTime(), output()),
            shot.attention().map(AttributionCharts::attention).stream())
        .toList();
  }

  /** The signals that raised the alarm, and then those that moved furthest. */
  private Chart overTime() {
    Attributions found = shot.attributions();
    Stream<Integer> leading =
        shot.raisedBy().stream().limit(NAMED).map(push -> shot.signals().indexOf(push.signal()));
    Stream<Integer> largest =
        IntStream.range(0, shot.signals().size())
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    input -> -Arrays.stream(found.of(input)).map(Math::abs).max().orElse(0)));
    return timeline(
        "Attributions over time",
        "The leading signals. Above zero, a signal "
            + (explanation.raisesAlarms() ? "raises the risk." : "speaks for the likeliest state."),
        "attribution (" + explanation.method().unit() + ")",
        Stream.concat(leading, largest)
            .distinct()
            .limit(CURVES)
            .map(
                input ->
                    new Chart.Series(
                        shot.signals().get(input), Chart.Mark.LINE, found.times(), found.of(input)))
            .toList());
  }

  private Chart output() {
    Attributions found = shot.attributions();
    List<String> names =
        explanation.stored() instanceof Classifier classifier
            ? classifier.rule().classes()
            : List.of("output");
    return timeline(
        "The model's output",
        explanation.raisesAlarms()
            ? "Before smoothing."
            : "For the likeliest state, before smoothing.",
        explanation.method().unit(),
        IntStream.range(0, names.size())
            .mapToObj(
                state ->
                    new Chart.Series(
                        names.get(state),
                        explanation.raisesAlarms() ? Chart.Mark.LINE : Chart.Mark.POINTS,
                        found.times(),
                        IntStream.range(0, found.times().length)
                            .mapToDouble(
                                tick ->
                                    found.classes()[tick] == state
                                        ? found.outputs()[tick]
                                        : Double.NaN)
                            .toArray()))
            .toList());
  }

  private Chart timeline(String title, String caption, String label, List<Chart.Series> curves) {
    List<Chart.Series> series = new ArrayList<>(curves);
    if (shot.alarmed()) {
      DoubleSummaryStatistics range =
          curves.stream()
              .flatMapToDouble(curve -> Arrays.stream(curve.y()))
              .filter(Double::isFinite)
              .summaryStatistics();
      series.add(
          new Chart.Series(
              "alarm",
              Chart.Mark.DASHED,
              new double[] {shot.alarm(), shot.alarm()},
              new double[] {range.getMin(), range.getMax()}));
    }
    return new Chart(
        title, caption, Chart.Axis.linear("time (s)"), Chart.Axis.tight(label), series);
  }

  private static Chart attention(AttentionMap map) {
    double first = map.times()[0];
    double last = Math.max(first + map.step(), map.times()[map.times().length - 1]);
    double[] shades = new double[MAP_SIDE * MAP_SIDE];
    for (int column = 0; column < MAP_SIDE; column++) {
      double time = first + (last - first) * (column + 1) / MAP_SIDE;
      double[] weights = map.weights()[Math.max(0, Clocks.indexAt(map.times(), time))];
      double largest = Arrays.stream(weights).max().orElseThrow();
      for (int row = 0; row < MAP_SIDE; row++) {
        int from = row * map.reach() / MAP_SIDE;
        int to = Math.max(from + 1, (row + 1) * map.reach() / MAP_SIDE);
        shades[row * MAP_SIDE + column] =
            Math.sqrt(Arrays.stream(weights, from, to).max().orElseThrow() / largest);
      }
    }
    double millis = 1e3 * map.step();
    double[] meanLookBack =
        Arrays.stream(map.weights())
            .mapToDouble(
                weights ->
                    millis
                        * IntStream.range(0, weights.length)
                            .mapToDouble(back -> back * weights[back])
                            .sum())
            .toArray();
    return new Chart(
        "Attention",
        "How far back the network looked, as a mean over its heads and layers. The shade is the square root of a tick's weight over the largest at that time.",
        Chart.Axis.linear("time (s)").between(first, last),
        Chart.Axis.linear("look-back (ms)").between(0, millis * map.reach()),
        List.of(new Chart.Series("mean look-back", Chart.Mark.LINE, map.times(), meanLookBack)),
        shades);
  }
}
