package org.tokawatch.base;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Independent random streams, one for each piece of work, so that no result depends on threads. */
public final class Seeds {
  private Seeds() {}

  /** A well-mixed number that depends on both arguments (the SplitMix64 finaliser). */
  public static long mix(long seed, long part) {
    long mixed = (seed ^ (seed >>> 29)) * 0xD1342543DE82EF95L + (part + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  public static SplittableRandom random(long seed, long part) {
    return new SplittableRandom(mix(seed, part));
  }

  /** The items in a random order. */
  public static <T> List<T> shuffled(Collection<T> items, long seed) {
    List<T> order = new ArrayList<>(items);
    Collections.shuffle(order, random(seed, 0));
    return order;
  }
}
