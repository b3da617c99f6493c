package org.tokawatch.train;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/**
 * The states in some shots.
 *
 * @param shots those that have any labelled row
 * @param classes in alphabetical order
 */
public record StateCensus(Shots shots, List<String> classes) {
  private static final int MOST_CLASSES = 32;

  /** Refuses shots with no states, and names that look like slips of the pen. */
  public static StateCensus of(Shots shots, Workers workers) {
    List<Set<String>> names =
        workers.map(
            "listing states", shots.ids(), id -> Set.copyOf(shots.load(id).states().names()));
    Set<ShotId> labelled = new HashSet<>();
    Set<String> classes = new TreeSet<>();
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).stream().anyMatch(name -> !name.isEmpty())) {
        labelled.add(shots.ids().get(i));
        classes.addAll(names.get(i));
      }
    }
    classes.remove("");
    if (classes.isEmpty()) {
      throw new BadInputException(
          shots.name()
              + " has no states. Add a 'state' column with a class name for each sample, empty where it is not known.");
    }
    if (classes.size() > MOST_CLASSES) {
      throw new BadInputException(
          "%s has %d different states, and the limit is %d. The 'state' column should hold class names, not measurements."
              .formatted(shots.name(), classes.size(), MOST_CLASSES));
    }
    requireDistinct(classes, shots.name());
    return new StateCensus(shots.keep(labelled::contains), List.copyOf(classes));
  }

  /** The shots that people labelled or, only if there are none, all. */
  public static Shots testable(Shots shots) {
    Shots peoples = shots.where(label -> !label.modelMade());
    return peoples.size() > 0 ? peoples : shots;
  }

  /**
   * Refuses two names that differ only in letter case or, in the middle of a single word, by one
   * letter.
   */
  public static void requireDistinct(Collection<String> classes, String place) {
    for (String a : classes) {
      for (String b : classes) {
        if (a.compareTo(b) < 0 && isSlip(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT))) {
          throw new BadInputException(
              "%s: the states '%s' and '%s' look like two spellings of one. Correct one or, if they are two, give them names that differ more."
                  .formatted(place, a, b));
        }
      }
    }
  }

  private static boolean isSlip(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int start =
        (int) IntStream.range(0, shorter).takeWhile(i -> a.charAt(i) == b.charAt(i)).count();
    int end =
        (int)
            IntStream.range(0, shorter - start)
                .takeWhile(i -> a.charAt(a.length() - 1 - i) == b.charAt(b.length() - 1 - i))
                .count();
    return a.equals(b)
        || ((a + b).chars().allMatch(Character::isLetter)
            && shorter >= 5
            && start >= 2
            && end >= 2
            && Math.max(a.length(), b.length()) - start - end == 1);
  }
}
