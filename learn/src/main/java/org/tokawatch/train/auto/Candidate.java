package org.tokawatch.train.auto;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.train.TrainingSet;

/**
 * One member or a blend, and how it did out of fold.
 *
 * @param resampled the merit for each resampling of the shots, which all candidates share
 */
record Candidate<A>(List<Audition<A>> members, double merit, double[] resampled) {
  private static final int RESAMPLINGS = 100;

  static <A> Candidate<A> of(List<Audition<A>> members, Measure<A> measure) {
    TrainingSet set = measure.set();
    int shots = members.getFirst().answers().size();
    ToDoubleFunction<List<Integer>> merit = measure.merit(members);
    double[] resampled = new double[RESAMPLINGS];
    set.workers()
        .forEach(
            RESAMPLINGS,
            draw ->
                resampled[draw] =
                    merit.applyAsDouble(
                        Seeds.random(set.seed(), draw).ints(shots, 0, shots).boxed().toList()));
    return new Candidate<>(
        members, merit.applyAsDouble(IntStream.range(0, shots).boxed().toList()), resampled);
  }

  /** The standard error of the difference in merit, paired by shot. */
  double noise(Candidate<A> other) {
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
