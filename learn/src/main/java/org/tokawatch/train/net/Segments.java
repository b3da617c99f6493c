package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.train.Series;

/**
 * Draws the sequences that a network learns from: stretches of shots, each with the context that
 * its first tick needs, or sliding windows, in proportion to the weight of their last tick.
 */
final class Segments {
  /** A shot up to this long is one sequence. */
  private static final int WHOLE = 640;

  /** The context of a stretch, for a network whose memory has no bound. */
  private static final int BURN_IN = 192;

  private final List<Segment> segments = new ArrayList<>();
  private final double[] cumulative;
  private final int window;

  Segments(List<Series> shots, NetworkTrainer trainer) {
    window = trainer.slidingWindow();
    int context = trainer.memory() == Integer.MAX_VALUE ? BURN_IN : trainer.memory();
    int stretch = window > 0 ? 32 : Math.max(128, 2 * context);
    for (Series series : shots) {
      boolean whole =
          window == 0
              && series.ticks()
                  <= (trainer.memory() == Integer.MAX_VALUE ? WHOLE : stretch + context);
      for (int to = series.ticks(), from; to > 0; to = from) {
        from = whole ? 0 : Math.max(0, to - stretch);
        segments.add(new Segment(series, Math.max(0, from - context), from, to));
      }
    }
    cumulative = segments.stream().mapToDouble(Segment::weight).toArray();
    for (int i = 1; i < cumulative.length; i++) {
      cumulative[i] += cumulative[i - 1];
    }
  }

  int longest() {
    return window > 0 ? window : segments.stream().mapToInt(Segment::steps).max().orElse(1);
  }

  /** In order of length, so that little of a shard is padding. */
  List<Segment> draw(int count, RandomGenerator random) {

    return IntStream.range(0, count)
        .mapToObj(
            i ->
                window > 0
                    ? windowAt((i + random.nextDouble()) / count)
                    : segments.get(
                        Math.min(
                            segments.size() - 1,
                            (int) ((i + random.nextDouble()) / count * segments.size()))))
        .sorted(Comparator.comparingInt(Segment::steps).reversed())
        .toList();
  }

  /** All the sequences or, if they are more than this, a sample. */
  List<Segment> cover(int most, RandomGenerator random) {
    return window == 0 && segments.size() <= most ? segments : draw(most, random);
  }

  /** The window that ends this far through all the weight. It then counts as much as any other. */
  private Segment windowAt(double share) {
    double wanted = share * cumulative[cumulative.length - 1];
    int found = Arrays.binarySearch(cumulative, wanted);
    int index = Math.min(found < 0 ? -found - 1 : found, cumulative.length - 1);
    Segment within = segments.get(index);
    int tick = within.to() - 1;
    for (double left = cumulative[index] - wanted;
        tick > within.taughtFrom() && left >= within.series().weights()[tick];
        tick--) {
      left -= within.series().weights()[tick];
    }
    return new Segment(within.series(), tick + 1 - window, tick, tick + 1, true);
  }
}
