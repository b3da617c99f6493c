package org.tokawatch.shot;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shot numbers from one to another, both included. */
public record ShotRange(long first, long last) {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{1,10})(?:\\s*\\.\\.\\s*(\\d{1,10}))?");

  /** Reads {@code 30421} or {@code 30000..30100}. */
  public static Optional<ShotRange> parse(String text) {
    return Optional.of(WRITTEN.matcher(text.strip()))
        .filter(Matcher::matches)
        .map(
            range ->
                new ShotRange(
                    Long.parseLong(range.group(1)),
                    Long.parseLong(range.group(range.group(2) == null ? 1 : 2))))
        .filter(range -> range.first <= range.last);
  }

  public boolean contains(long shot) {
    return shot >= first && shot <= last;
  }
}
