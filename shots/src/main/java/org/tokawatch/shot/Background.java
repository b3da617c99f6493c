package org.tokawatch.shot;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.predictor.Availability;

/**
 * What is known of some shots beside their values.
 *
 * @param notes what a reader did that the user should know of
 * @param repeatingTimes the shots in which rows shared a time, and were averaged
 * @param availability its delays have been applied to the shots
 * @param constants the signals that are declared never to change
 */
public record Background(
    List<String> notes,
    Set<ShotId> repeatingTimes,
    Availability availability,
    Set<String> constants) {
  public static final Background NONE =
      new Background(List.of(), Set.of(), Availability.UNDECLARED, Set.of());

  public Background noting(List<String> more) {
    return new Background(
        Stream.concat(notes.stream(), more.stream()).toList(),
        repeatingTimes,
        availability,
        constants);
  }

  public Background with(Availability declared) {
    return new Background(notes, repeatingTimes, declared, constants);
  }

  public Background withConstant(String signal) {
    return new Background(
        notes,
        repeatingTimes,
        availability,
        Stream.concat(constants.stream(), Stream.of(signal))
            .collect(Collectors.toUnmodifiableSet()));
  }
}
