package org.tokawatch.predictor;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Input;

/**
 * What has been declared about when a control system gets each signal.
 *
 * @param delays seconds from the time that a value is stamped with in the archive
 * @param realTime false for a signal that exists only after the shot
 */
public record Availability(Map<String, Double> delays, Map<String, Boolean> realTime) {
  public static final Availability UNDECLARED = new Availability(Map.of(), Map.of());

  public Availability {
    delays = Collections.unmodifiableMap(new TreeMap<>(delays));
    realTime = Collections.unmodifiableMap(new TreeMap<>(realTime));
  }

  public double delayOf(String signal) {
    return delays.getOrDefault(signal, 0.0);
  }

  public boolean isRealTime(String signal) {
    return realTime.getOrDefault(signal, false);
  }

  public boolean comesAfterTheShot(String signal) {
    return !realTime.getOrDefault(signal, true);
  }

  /** Sentences on those of a predictor's inputs that are delayed, or not declared real-time. */
  public List<String> remarks(List<String> inputs) {
    List<String> late =
        inputs.stream()
            .filter(name -> delayOf(name) > 0)
            .map(name -> name + " by " + Durations.format(delayOf(name)))
            .toList();
    List<String> doubtful =
        inputs.stream().filter(name -> !name.equals(Input.TIME) && !isRealTime(name)).toList();
    return Stream.concat(
            Stream.of("The recorded signals were delayed as declared: " + Text.some(late) + ".")
                .filter(_ -> !late.isEmpty()),
            Stream.of(
                    "Not declared real-time: "
                        + Text.some(doubtful)
                        + ". A signal that was computed or smoothed after the shot flatters a predictor; a data set file can declare each.")
                .filter(_ -> !doubtful.isEmpty()))
        .toList();
  }
}
