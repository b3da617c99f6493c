package org.tokawatch.train.net;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.train.StoredSeries;

/**
 * Draws the sequences that a network learns from: stretches of shots, each with the context that
 * its first tick needs, or sliding windows, in proportion to the weight of their last tick. It
 * holds one number for each shot, and reads a sequence when it is drawn.
 */
final class Segments {
  /** A shot up to this long is one sequence. */
  private static final int WHOLE = 640;

  /** The context of a stretch, for a network whose memory has no bound. */
  private static final int BURN_IN = 192;

  private final List<StoredSeries> shots;
  private final int window;
  private final int context;
  private final int stretch;
  private final int whole;
  private final double[] before; // [shot, then the end]: the stretches, or the weight, before it

  Segments(List<StoredSeries> shots, NetworkTrainer trainer) {
    this.shots = shots;
    window = trainer.slidingWindow();
    context = trainer.memory() == Integer.MAX_VALUE ? BURN_IN : trainer.memory();
    stretch = Math.max(128, 2 * context);
    whole = trainer.memory() == Integer.MAX_VALUE ? WHOLE : stretch + context;
    before = new double[shots.size() + 1];
    for (int shot = 0; shot < shots.size(); shot++) {
      StoredSeries series = shots.get(shot);
      before[shot + 1] =
          before[shot]
              + (window > 0 ? series.weight() : Math.ceilDiv(series.ticks(), stretchOf(series)));
    }
  }

  private int stretchOf(StoredSeries series) {
    return series.ticks() <= whole ? series.ticks() : stretch;
  }

  int longest() {
    return window > 0
        ? window
        : shots.stream()
            .mapToInt(series -> Math.min(series.ticks(), stretchOf(series) + context))
            .max()
            .orElse(1);
  }

  /** In order of length, so that little of a shard is padding. */
  List<Segment> draw(int count, RandomGenerator random) {
    return IntStream.range(0, count)
        .mapToObj(i -> at((i + random.nextDouble()) / count * total()))
        .sorted(Comparator.comparingInt(Segment::steps).reversed())
        .toList();
  }

  /** All the sequences or, if they are more than this, a sample. */
  List<Segment> cover(int most, RandomGenerator random) {
    return window == 0 && total() <= most
        ? IntStream.range(0, (int) total()).mapToObj(this::at).toList()
        : draw(most, random);
  }

  private double total() {
    return before[shots.size()];
  }

  /** The stretch that lies so far through all of them, or the window so far through the weight. */
  private Segment at(double wanted) {
    double place = Math.min(wanted, Math.nextDown(total()));
    int found = Arrays.binarySearch(before, place);
    int shot = found < 0 ? -found - 2 : found;
    StoredSeries series = shots.get(shot);
    if (window > 0) {
      int tick = series.tickAt(place - before[shot]);
      return read(series, tick + 1 - window, tick, tick + 1);
    }
    // Stretches are counted from the end, so that the one before a disruption is a full one.
    int fromEnd = (int) (place - before[shot]);
    int to = series.ticks() - fromEnd * stretchOf(series);
    int taughtFrom = Math.max(0, to - stretchOf(series));
    return read(series, Math.max(0, taughtFrom - context), taughtFrom, to);
  }

  /** A window was drawn by its weight, and then counts as much as any other. */
  private Segment read(StoredSeries series, int from, int taughtFrom, int to) {
    int first = Math.max(0, from);
    return new Segment(
        series.part(first, to), from - first, taughtFrom - first, to - first, window > 0);
  }
}
