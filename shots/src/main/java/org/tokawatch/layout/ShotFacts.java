package org.tokawatch.layout;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.format.Heading;
import org.tokawatch.format.LabelColumns;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.ShotNames;

/**
 * What a file says once about a whole shot, by canonical name: its number, its machine and its
 * label. A group's facts hold for the groups within it.
 */
record ShotFacts(Map<String, ArrayTable.ArrayColumn> facts) {
  static final ShotFacts NONE = new ShotFacts(Map.of());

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
    return new ShotFacts(more);
  }

  ShotFacts with(String name, double value) {
    return with(name, ArrayTable.ArrayColumn.constant(name, value));
  }

  /** With the shot's number, if the name is one. */
  ShotFacts namedBy(String name) {
    return ShotNames.numberIn(name).map(number -> with(Heading.SHOT, number)).orElse(this);
  }

  /** In jddb a safe shot has a DownTime too, so that is a label only with IsDisrupt. */
  private ShotFacts resolved() {
    ArrayTable.ArrayColumn disrupted = facts.get(DISRUPTED);
    ArrayTable.ArrayColumn end = facts.get(END);
    if (disrupted == null || (end == null && disrupted.values().at(0) != 0)) {
      return this;
    }
    return with(
        LabelColumns.DISRUPTION_TIME,
        end == null || disrupted.values().at(0) == 0 ? Double.NaN : end.values().at(0));
  }

  /** The table's columns, and a constant one for each fact that it lacks. */
  List<ArrayTable.ArrayColumn> addedTo(List<ArrayTable.ArrayColumn> columns, ReadingRules rules) {
    Set<String> own =
        columns.stream()
            .map(column -> rules.heading(column.header()).name())
            .collect(Collectors.toSet());
    return Stream.concat(
            columns.stream(),
            resolved().facts.entrySet().stream()
                .filter(
                    fact ->
                        !own.contains(fact.getKey())
                            && !fact.getKey().equals(DISRUPTED)
                            && !fact.getKey().equals(END))
                .map(Map.Entry::getValue))
        .toList();
  }
}
