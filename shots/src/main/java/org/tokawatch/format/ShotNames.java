package org.tokawatch.format;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a shot's number from the name of a file, a folder, a group or a sheet. */
public final class ShotNames {
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(?:shot|pulse|discharge|s)?[ _#-]?(\\d{1,10})(?:\\.[a-z]\\w*)?");

  private ShotNames() {}

  /** As in {@code 30421}, {@code shot_30421} or {@code 30421.csv}. */
  public static Optional<Long> numberIn(String name) {
    return Optional.of(NUMBERED.matcher(name))
        .filter(Matcher::matches)
        .map(named -> Long.valueOf(named.group(1)));
  }

  /** Of the folder that a file is in. */
  public static Optional<Long> ofFolder(Path file) {
    return Optional.ofNullable(file.toAbsolutePath().normalize().getParent())
        .flatMap(folder -> numberIn(String.valueOf(folder.getFileName())));
  }
}
