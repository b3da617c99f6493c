package org.tokawatch.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Unit;

/**
 * What a column's header says, as in {@code Ip [kA]}.
 *
 * @param name canonical; empty for an unnamed column, such as the index that pandas writes
 * @param stated whether the unit was given, and is not just the usual one
 */
public record Heading(String name, Unit unit, boolean stated) {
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
          Map.entry("shots", SHOT),
          Map.entry("shotno", SHOT),
          Map.entry("shot_num", SHOT),
          Map.entry("pulse_number", SHOT),
          Map.entry("discharge", SHOT),
          Map.entry("discharge_id", SHOT),
          Map.entry("times", TIME),
          Map.entry("timebase", TIME),
          Map.entry("tokamak", MACHINE),
          Map.entry("t", TIME),
          Map.entry("time_until_disruption", TIME_UNTIL_DISRUPT),
          Map.entry("time_to_disruption", TIME_UNTIL_DISRUPT));

  /** A unit of time may also end the name, as in time_ms. */
  private static final Pattern TIME_WITH_UNIT =
      Pattern.compile(
          "(?i)(t|time|time_until_disrupt|t_disrupt)[ _/]+(?:in[ _])?()(s|sec|ms|us|ns)");

  static Heading parse(String header, ReadingRules rules) {
    String text = header.strip();
    Optional<Unit> stated = Optional.empty();
    for (Pattern pattern : List.of(WITH_UNIT, TIME_WITH_UNIT)) {
      Matcher parts = pattern.matcher(text);
      if (text.length() < 200 && parts.matches()) {
        Optional<Unit> unit = Unit.parse(parts.group(3));
        if (unit.isPresent()
            || parts.group(2).equals("[")
            || List.of(TIME, Shot.CURRENT).contains(canonical(parts.group(1), rules))) {
          stated = unit.or(() -> Optional.of(new Unit(parts.group(3).strip(), 0)));
          text = parts.group(1);
          break;
        }
      }
    }
    String meant = canonical(text, rules);
    String name = rules.taken().contains(meant) ? Catalogue.plain(text) : meant;
    Optional<Unit> unit =
        Stream.of(
                Optional.ofNullable(rules.units().get(Catalogue.plain(text))),
                Optional.ofNullable(rules.units().get(name)),
                stated)
            .flatMap(Optional::stream)
            .findFirst();
    Unit read = unit.orElse(new Unit("", 0));
    return new Heading(
        name,
        read.base().isEmpty() ? new Unit(Catalogue.unitOf(meant), read.exponent()) : read,
        unit.isPresent());
  }

  private static String canonical(String text, ReadingRules rules) {
    String name = Catalogue.canonical(rules.renames().getOrDefault(Catalogue.plain(text), text));
    return name.startsWith("unnamed:") || name.startsWith("__index_level")
        ? ""
        : ALIASES.getOrDefault(name, name);
  }

  /** Whether a column of this name places or labels a row, and is no signal. */
  public static boolean isKey(String name) {
    return List.of(SHOT, TIME, MACHINE, TIME_UNTIL_DISRUPT, STATE).contains(name)
        || LabelColumns.ALL_NAMES.contains(name);
  }

  /** The header that reads back as this signal and unit. */
  static String format(String name, String unit) {
    return unit.equals(Catalogue.unitOf(name)) ? name : name + " [" + unit + "]";
  }
}
