package org.tokawatch.format;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a shot's number from the name of a file, a folder, a group or a sheet. */
public final class ShotNames {
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(?:shot|pulse|discharge|s)?[ _#-]?(\\d{1,10})(?:\\.[a-z]\\w*)?");

  private static final Pattern CHANNEL = Pattern.compile("\\d{1,3}(?:\\.[A-Za-z]\\w*)?");

  private ShotNames() {}

  /** As in {@code 30421}, {@code shot_30421} or {@code 30421.csv}. */
  public static Optional<Long> numberIn(String name) {
    return Optional.of(NUMBERED.matcher(name))
        .filter(Matcher::matches)
        .map(named -> Long.valueOf(named.group(1)));
  }

  /** Whether a name could number a channel: it is a bare number below 1000. */
  public static boolean mayBeChannel(String name) {
    return CHANNEL.matcher(name).matches();
  }

  /**
   * Whether a name numbers a channel of the shot that it lies in, as in {@code 30421/1.txt}. A year
   * is not taken for such a shot.
   */
  public static boolean isChannel(String name, long outer) {
    return mayBeChannel(name)
        && (outer < 1950 || outer >= 2100)
        && Long.toString(outer).length() > numberIn(name).orElseThrow().toString().length();
  }

  /** Whether a file is a channel of its folder's shot. */
  public static boolean isChannel(Path file) {
    return ofFolder(file)
        .filter(outer -> isChannel(String.valueOf(file.getFileName()), outer))
        .isPresent();
  }

  /** The shot that a file's own name gives, or else its folder's. */
  public static Optional<Long> of(Path file) {
    return numberIn(String.valueOf(file.getFileName()))
        .filter(_ -> !isChannel(file))
        .or(() -> ofFolder(file));
  }

  /** Of the folder that a file is in. */
  public static Optional<Long> ofFolder(Path file) {
    return Optional.ofNullable(file.toAbsolutePath().normalize().getParent())
        .flatMap(folder -> numberIn(String.valueOf(folder.getFileName())));
  }
}
