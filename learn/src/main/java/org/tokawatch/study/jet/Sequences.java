package org.tokawatch.study.jet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.train.Target;
import org.tokawatch.train.Timing;
import org.tokawatch.work.Workers;

/**
 * The paper's stretches of a disruptive shot: a positive one 30 to 630 ms before the disruption,
 * and negative ones 1000 to 1600 and 4000 to 4600 ms before it.
 *
 * @param scale what those times are multiplied by, for a machine whose shots are too short for them
 */
record Sequences(double scale, double step) {
  /** Plasmas that last this long have room for the paper's spans. */
  private static final double ROOMY = 6;

  /**
   * One stretch of one shot, and how long before the disruption it first alarmed; NaN for never.
   */
  private record Judged(boolean positive, boolean armed, double warning) {}

  /**
   * How a predictor did, and the warning that it gave in each positive sequence that it detected.
   */
  record Score(Confusion confusion, double[] warnings, int unarmed) {}

  static Sequences of(Shots shots, Workers workers) {
    Timing timing = Timing.of(shots, workers);
    double scale = Math.min(1, Double.parseDouble(Text.number(timing.duration() / ROOMY, 1)));
    return new Sequences(
        scale,
        Double.parseDouble(
            Text.number(
                timing.interval() * Math.max(1, Math.rint(0.03 * scale / timing.interval())), 6)));
  }

  Target target() {
    return new Target(span(0.03), List.of(span(1), span(4)));
  }

  private Target.Span span(double from) {
    return new Target.Span(scale * from, scale * (from + 0.6));
  }

  /** The ticks in a sequence, which are 20 in the paper. */
  int ticks() {
    return Math.max(2, (int) Math.round(0.6 * scale / step));
  }

  /**
   * A sequence is predicted positive if any tick in it is. A negative one with no armed tick is
   * left out.
   */
  Score score(Predictor predictor, Shots disruptive, Workers workers) {
    List<Judged> all =
        workers
            .map(
                "scoring sequences",
                disruptive.ids(),
                id -> {
                  Trace trace = Trace.of(predictor, disruptive.load(id));
                  return judge(trace, disruptive.label(id).time(), predictor.alarm().threshold());
                })
            .stream()
            .flatMap(List::stream)
            .toList();
    return new Score(
        Confusion.of(all, Judged::positive, each -> !Double.isNaN(each.warning)),
        all.stream()
            .filter(each -> each.positive && !Double.isNaN(each.warning))
            .mapToDouble(Judged::warning)
            .toArray(),
        (int) all.stream().filter(each -> !each.armed).count());
  }

  private List<Judged> judge(Trace trace, double disruption, float threshold) {
    List<Judged> judged = new ArrayList<>();
    Target target = target();
    for (Target.Span span :
        Stream.concat(Stream.of(target.positive()), target.negatives().stream()).toList()) {
      int[] ticks =
          IntStream.range(0, trace.times().length)
              .filter(
                  tick ->
                      span.contains(disruption - trace.times()[tick])
                          && !Float.isNaN(trace.scores()[tick]))
              .toArray();
      boolean positive = span.equals(target.positive());
      if (ticks.length > 0 || positive) {
        judged.add(
            new Judged(
                positive,
                ticks.length > 0,
                Arrays.stream(ticks)
                    .filter(tick -> trace.scores()[tick] >= threshold)
                    .mapToDouble(tick -> disruption - trace.times()[tick])
                    .findFirst()
                    .orElse(Double.NaN)));
      }
    }
    return judged;
  }
}
