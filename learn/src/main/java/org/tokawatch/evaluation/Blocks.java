package org.tokawatch.evaluation;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts test shots into blocks of consecutive ones, to follow a figure along them. */
final class Blocks {
  private static final int USUAL_SHOTS = 40;
  private static final int MOST_BLOCKS = 8;

  private Blocks() {}

  /** Takes an item for each shot, in order. Too few for two blocks stay in one. */
  static <T> List<List<T>> of(List<T> shots) {
    int size = shots.size();
    int count = size < USUAL_SHOTS / 2 ? 1 : Math.clamp(size / USUAL_SHOTS, 2, MOST_BLOCKS);
    return IntStream.range(0, count)
        .mapToObj(block -> shots.subList(block * size / count, (block + 1) * size / count))
        .toList();
  }
}
