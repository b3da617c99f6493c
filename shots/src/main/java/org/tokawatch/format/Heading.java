package org.tokawatch.format;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Unit;

/**
 * What a column's header says, as in {@code Ip [kA]}.
 *
 * @param name canonical; empty for an unnamed column, such as the index that pandas writes
 */
public record Heading(String name, Unit unit) {
  public static final String SHOT = "shot";
  public static final String TIME = "time";
  public static final String MACHINE = "machine";
  public static final String TIME_UNTIL_DISRUPT = "time_until_disrupt";
  public static final String STATE = "state";

  private static final Pattern WITH_UNIT =
      Pattern.compile("(.+?)[\\s_]*([\\[(])([^\\[\\]()]*)[\\])]");
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("shot_number", SHOT),
          Map.entry("shot_no", SHOT),
          Map.entry("shot_id", SHOT),
          Map.entry("pulse", SHOT),
          Map.entry("t", TIME),
          Map.entry("time_until_disruption", TIME_UNTIL_DISRUPT),
          Map.entry("time_to_disruption", TIME_UNTIL_DISRUPT));

  static Heading parse(String header) {
    Matcher stated = WITH_UNIT.matcher(header.strip());
    if (header.length() < 200 && stated.matches()) {
      String name = canonical(stated.group(1));
      Optional<Unit> unit = Unit.parse(stated.group(3));
      if (unit.isPresent()
          || stated.group(2).equals("[")
          || name.equals(TIME)
          || name.equals(Shot.CURRENT)) {
        Unit read = unit.orElse(new Unit(stated.group(3).strip(), 0));
        return new Heading(
            name, read.base().isEmpty() ? new Unit(Catalogue.unitOf(name), read.exponent()) : read);
      }
    }
    String name = canonical(header);
    return new Heading(name, new Unit(Catalogue.unitOf(name), 0));
  }

  private static String canonical(String text) {
    String name = Catalogue.canonical(text);
    return name.startsWith("unnamed:") || name.startsWith("__index_level")
        ? ""
        : ALIASES.getOrDefault(name, name);
  }

  /** The header that reads back as this signal and unit. */
  static String format(String name, String unit) {
    return unit.equals(Catalogue.unitOf(name)) ? name : name + " [" + unit + "]";
  }
}
