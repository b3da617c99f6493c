package org.tokawatch.alarm;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;

/** How long before a disruption an alarm is on time, in seconds. The end may be infinite. */
public record WarningWindow(double min, double max) {
  /** Time stamps are rounded, often to float32, so a warning this close to a bound is on it. */
  public static final double SLACK = 1e-5;

  /** The windows of other tools and papers, by name. */
  public static final Map<String, WarningWindow> PRESETS =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  "frnn", ofMillis(30, 1024),
                  "disruption-bench", ofMillis(50, Double.POSITIVE_INFINITY),
                  "murari", ofMillis(10, 2500),
                  "ratta", ofMillis(10, 1000))));

  public WarningWindow {
    if (!(min >= 0 && max > min)) {
      throw new BadInputException(
          "The warning window %s..%s is empty. Put the shorter warning first, as in 10ms..100ms."
              .formatted(Durations.format(min), Durations.format(max)));
    }
  }

  public static WarningWindow ofMillis(double min, double max) {
    return new WarningWindow(min / 1e3, max / 1e3);
  }

  /** Reads {@code 10ms..100ms}, {@code 50ms..} for no premature class, or a preset's name. */
  public static WarningWindow parse(String text) {
    WarningWindow preset = PRESETS.get(text.strip().toLowerCase(Locale.ROOT));
    if (preset != null) {
      return preset;
    }
    String[] bounds = text.split("\\.\\.", -1);
    if (bounds.length != 2) {
      throw new BadInputException(
          "'%s' is not a warning window. Write MIN..MAX, such as 10ms..100ms, or one of: %s."
              .formatted(text, Text.some(PRESETS.keySet())));
    }
    return new WarningWindow(
        Durations.parse(bounds[0]),
        bounds[1].isBlank() ? Double.POSITIVE_INFINITY : Durations.parse(bounds[1]));
  }

  public boolean tooEarly(double warning) {
    return warning > max + SLACK;
  }

  public boolean tooLate(double warning) {
    return warning < min - SLACK;
  }

  @Override
  public String toString() {
    return Durations.format(min) + ".." + (Double.isInfinite(max) ? "" : Durations.format(max));
  }
}
