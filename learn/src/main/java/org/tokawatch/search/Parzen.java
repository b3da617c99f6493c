package org.tokawatch.search;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tree-structured Parzen estimator (Bergstra et al., 2011). It draws candidates about the best
 * trials so far, and proposes the one that is likeliest among those, relative to the rest.
 */
record Parzen(List<Axis> axes, RandomGenerator random) {
  private static final int RANDOM_TRIALS = 6;
  private static final int CANDIDATES = 32;
  private static final double GOOD_SHARE = 0.2;

  /** Settings that have not been tried, if it can find any. */
  Optional<Map<String, String>> propose(List<Trial> trials) {
    List<int[]> ranked =
        trials.stream()
            .sorted(Trial.bestFirst())
            .filter(
                trial -> axes.stream().allMatch(axis -> trial.settings().containsKey(axis.key())))
            .map(
                trial ->
                    axes.stream()
                        .mapToInt(axis -> axis.values().indexOf(trial.settings().get(axis.key())))
                        .toArray())
            .toList();
    List<int[]> good =
        ranked.subList(
            0, ranked.size() < RANDOM_TRIALS ? 0 : (int) Math.ceil(GOOD_SHARE * ranked.size()));
    List<int[]> rest = good.isEmpty() ? good : ranked.subList(good.size(), ranked.size());
    return Stream.generate(() -> draw(good))
        .limit(100L * CANDIDATES)
        .filter(point -> ranked.stream().noneMatch(tried -> Arrays.equals(tried, point)))
        .limit(CANDIDATES)
        .max(Comparator.comparingDouble(point -> density(good, point) / density(rest, point)))
        .map(
            point ->
                IntStream.range(0, point.length)
                    .boxed()
                    .collect(
                        Collectors.toMap(
                            i -> axes.get(i).key(), i -> axes.get(i).values().get(point[i]))));
  }

  /** From a kernel about one of the centres or, as if that were one more of them, from anywhere. */
  private int[] draw(List<int[]> centres) {
    int centre = random.nextInt(centres.size() + 1);
    return IntStream.range(0, axes.size())
        .map(
            i ->
                centre == centres.size()
                    ? random.nextInt(size(i))
                    : Math.clamp(
                        Math.round(random.nextGaussian(centres.get(centre)[i], width(i))),
                        0,
                        size(i) - 1))
        .toArray();
  }

  private double density(List<int[]> centres, int[] point) {
    double sum =
        IntStream.range(0, point.length).mapToDouble(i -> 1.0 / size(i)).reduce(1, (a, b) -> a * b);
    for (int[] centre : centres) {
      double kernel = 1;
      for (int i = 0; i < point.length; i++) {
        double distance = (point[i] - centre[i]) / width(i);
        kernel *= StrictMath.exp(-distance * distance / 2) / (width(i) * Math.sqrt(2 * Math.PI));
      }
      sum += kernel;
    }
    return sum / (centres.size() + 1);
  }

  private int size(int axis) {
    return axes.get(axis).values().size();
  }

  private double width(int axis) {
    return Math.max(0.6, size(axis) / 8.0);
  }
}
