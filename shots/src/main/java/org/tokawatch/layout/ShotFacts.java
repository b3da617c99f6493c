package org.tokawatch.layout;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.format.Heading;
import org.tokawatch.format.LabelColumns;
import org.tokawatch.format.ShotNames;
import org.tokawatch.format.TableSource;

/**
 * What a file says once about a whole shot, by canonical name: its number, its machine and its
 * label. A group's facts hold for the groups within it.
 *
 * @param named the shot's number, if it is known only from the name of a file or a group
 */
record ShotFacts(Map<String, ArrayTable.ArrayColumn> facts, Optional<Long> named) {
  static final ShotFacts NONE = new ShotFacts(Map.of(), Optional.empty());

  private static final String DISRUPTED = "isdisrupt";
  private static final String END = "downtime";
  private static final Set<String> KNOWN =
      Stream.concat(
              Stream.of(Heading.SHOT, Heading.MACHINE, DISRUPTED, END),
              LabelColumns.ALL_NAMES.stream())
          .collect(Collectors.toSet());

  static boolean isOne(String name) {
    return KNOWN.contains(name);
  }

  ShotFacts with(String name, ArrayTable.ArrayColumn fact) {
    Map<String, ArrayTable.ArrayColumn> more = new TreeMap<>(facts);
    more.put(name, fact);
    return new ShotFacts(more, name.equals(Heading.SHOT) ? Optional.empty() : named);
  }

  ShotFacts with(String name, double value) {
    return with(name, ArrayTable.ArrayColumn.constant(name, value));
  }

  /** With the shot's number, if a name gave one. */
  ShotFacts namedBy(Optional<Long> name) {
    return name.map(number -> new ShotFacts(with(Heading.SHOT, (double) number).facts, name))
        .orElse(this);
  }

  /** Whether a group's name numbers a channel of this shot, and not another shot. */
  boolean hasChannel(String name) {
    return named
        .map(shot -> ShotNames.isChannel(name, shot))
        .orElseGet(() -> facts.containsKey(Heading.SHOT) && ShotNames.mayBeChannel(name));
  }

  /** In jddb a safe shot has a DownTime too, so that is a label only with IsDisrupt. */
  private ShotFacts resolved(TableSource source) {
    ArrayTable.ArrayColumn flag = facts.get(DISRUPTED);
    ArrayTable.ArrayColumn end = facts.get(END);
    if (flag == null || LabelColumns.TIME_NAMES.stream().anyMatch(facts::containsKey)) {
      return this;
    }
    if (flag.first() == 0) {
      return with(LabelColumns.DISRUPTION_TIME, Double.NaN);
    }
    if (Double.isNaN(flag.first())
        || end == null
        || !Double.isFinite(end.first())
        || end.first() == -1) {
      source.note(
          "Shots whose IsDisrupt is not a number, or is true with no DownTime, are unlabelled. Give their times with --labels.");
      return this;
    }
    return with(
        LabelColumns.DISRUPTION_TIME,
        ArrayTable.ArrayColumn.constant(
            end.header().replaceFirst("^[^\\[(]*", LabelColumns.DISRUPTION_TIME), end.first()));
  }

  /** The table's columns, and a constant one for each fact that it lacks. */
  List<ArrayTable.ArrayColumn> addedTo(List<ArrayTable.ArrayColumn> columns, TableSource source) {
    Set<String> own =
        columns.stream()
            .map(column -> source.rules().heading(column.header()).name())
            .collect(Collectors.toSet());
    return Stream.concat(
            columns.stream(),
            resolved(source).facts.entrySet().stream()
                .filter(
                    fact ->
                        !own.contains(fact.getKey())
                            && !fact.getKey().equals(DISRUPTED)
                            && !fact.getKey().equals(END))
                .map(Map.Entry::getValue))
        .toList();
  }
}
