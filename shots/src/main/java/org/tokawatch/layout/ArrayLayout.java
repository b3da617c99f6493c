package org.tokawatch.layout;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tokawatch.arrays.ArrayFiles;
import org.tokawatch.arrays.ArrayGroup;
import org.tokawatch.arrays.NamedArray;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.ShotNames;
import org.tokawatch.format.TableSource;
import org.tokawatch.layout.ArrayTable.ArrayColumn;

/**
 * Finds the tables in one file of arrays. A table is a clock and the arrays that go with it. The
 * clock is an array in the same group or one above, or follows from a sample rate.
 */
final class ArrayLayout {
  /** An array with more channels than this is a profile or a camera, and not a few signals. */
  static final int MOST_CHANNELS = 16;

  private static final String RATE = "SampleRate";

  private static final Set<String> GROUPS_OF_FACTS = Set.of("meta", "metadata");
  private static final Set<String> NAMED_BY_THEIR_GROUP = Set.of("value", "values", "data");

  private final Path file;
  private final ReadLimits limits;
  private final TableSource source;
  private final List<String> passedOver = new ArrayList<>();
  private int tables;

  private ArrayLayout(Path file, ReadLimits limits, TableSource source) {
    this.file = file;
    this.limits = limits;
    this.source = source;
  }

  static void read(Path file, TableSource source) {
    ArrayFiles.visit(
        file,
        (root, limits) -> {
          ArrayLayout layout = new ArrayLayout(file, limits, source);
          layout.read(
              root,
              "",
              ShotFacts.NONE.namedBy(ShotNames.of(file)),
              List.of(),
              new HashSet<>(),
              source.rules());
          if (layout.tables == 0) {
            throw new BadInputException(
                "%s has no 'time' array with signals of the same length%s. Add one or, if it has another name, put that under [rename] in a data set file."
                    .formatted(
                        file,
                        layout.passedOver.isEmpty()
                            ? ""
                            : "; it has " + Text.some(layout.passedOver)));
          }
          source.passOver(layout.passedOver);
        });
  }

  private String canonical(String name) {
    return source.rules().heading(name).name();
  }

  /** The names are those that the shot's earlier groups have taken. */
  private void read(
      ArrayGroup given,
      String path,
      ShotFacts outer,
      List<ArrayClock> outerClocks,
      Set<String> outerNames,
      ReadingRules outerRules) {
    ArrayGroup group = PandasBlocks.unpacked(given, limits);
    ShotFacts facts = facts(group, outer.namedBy(ShotNames.numberIn(given.name())));
    Set<String> names =
        Objects.equals(facts.facts().get(Heading.SHOT), outer.facts().get(Heading.SHOT))
                && group.arrays().stream()
                    .noneMatch(array -> canonical(array.name()).equals(Heading.SHOT))
            ? outerNames
            : new HashSet<>();
    List<NamedArray> arrays = group.arrays().stream().filter(array -> array.size() > 1).toList();
    ReadingRules rules = outerRules.among(signalNames(arrays, group));
    List<NamedArray> times = arrays.stream().filter(array -> isClock(array, arrays)).toList();
    List<ArrayClock> own =
        new ArrayList<>(
            times.stream()
                .map(time -> ArrayClock.of(time, shotsAmong(arrays), arrays, limits))
                .toList());
    List<ArrayClock> clocks = Stream.concat(own.stream(), outerClocks.stream()).toList();
    group.unread().forEach(passedOver::add);
    for (NamedArray member : arrays.stream().filter(array -> !times.contains(array)).toList()) {
      boolean isTheGroups = NAMED_BY_THEIR_GROUP.contains(member.name()) && !group.name().isEmpty();
      String name = isTheGroups ? group.name() : member.name();
      NamedArray array =
          isTheGroups || name.equals(group.name()) ? inUnitOf(group, member) : member;
      String unique =
          ShotFacts.isOne(canonical(name)) || names.add(rules.heading(name).name())
              ? name
              : group.name() + "_" + name;
      if (array.number(RATE) > 0) {
        addAtItsOwnRate(array, unique, path, facts, rules);
      } else if (!addToAClock(array, unique, clocks)) {
        passedOver.add(name);
      }
    }
    // FAIR-MAST repeats some names, and its summary has the values that are meant.
    group.groups().stream()
        .filter(inner -> !GROUPS_OF_FACTS.contains(inner.name()))
        .sorted(Comparator.comparing(inner -> !inner.name().equals("summary")))
        .forEach(
            inner ->
                read(
                    facts.hasChannel(inner.name()) ? asChannel(inner, group) : inner,
                    path + "/" + inner.name(),
                    facts,
                    clocks,
                    names,
                    rules));
    own.stream()
        .filter(clock -> clock.columns().size() > 1)
        .forEach(clock -> add(clock, path, facts, rules));
  }

  /** A group that is one signal may state the unit for its array, unless that states its own. */
  private static NamedArray inUnitOf(ArrayGroup group, NamedArray array) {
    if (ArrayColumn.UNIT_NAMES.stream().anyMatch(array.attributes()::containsKey)) {
      return array;
    }
    Map<String, String> attributes = new HashMap<>(array.attributes());
    for (NamedArray fact : group.arrays()) {
      if (fact.size() == 1 && ArrayColumn.UNIT_NAMES.contains(fact.name())) {
        attributes.put(fact.name(), Objects.requireNonNullElse(fact.read().text(0), ""));
      }
    }
    return new NamedArray(array.name(), array.shape(), attributes, array.reader());
  }

  /** Of the members that may each be one signal, as a profile is not. */
  private List<String> signalNames(List<NamedArray> arrays, ArrayGroup group) {
    int axes = shotsAmong(arrays).isPresent() ? 2 : 1;
    return Stream.concat(
            arrays.stream().filter(array -> array.shape().size() <= axes).map(NamedArray::name),
            group.groups().stream().map(ArrayGroup::name))
        .toList();
  }

  private static ArrayGroup asChannel(ArrayGroup group, ArrayGroup parent) {
    String kind =
        parent.name().isEmpty() || ShotNames.numberIn(parent.name()).isPresent()
            ? "channel"
            : parent.name();
    return new ArrayGroup(
        kind + "_" + group.name(), group.arrays(), group.groups(), group.unread());
  }

  private ShotFacts facts(ArrayGroup group, ShotFacts outer) {
    ShotFacts facts = outer;
    for (NamedArray array :
        Stream.concat(
                Stream.of(group),
                group.groups().stream().filter(inner -> GROUPS_OF_FACTS.contains(inner.name())))
            .flatMap(each -> each.arrays().stream())
            .toList()) {
      if (array.size() == 1 && ShotFacts.isOne(canonical(array.name()))) {
        facts =
            facts.with(
                canonical(array.name()),
                ArrayColumn.of(array.name(), array, array.read().picked(_ -> 0)));
      }
    }
    return facts;
  }

  /**
   * It is called time, or is named for another array, as in ip_time; or it is an axis, such as
   * time_bes.
   */
  private boolean isClock(NamedArray array, List<NamedArray> beside) {
    return canonical(array.name()).equals(Heading.TIME)
        || beside.stream().anyMatch(other -> isClockOf(array.name(), other))
        || (array.name().startsWith("time")
            && array.name().equals(array.attributes().get(NamedArray.DIMENSIONS)));
  }

  private static boolean isClockOf(String clock, NamedArray array) {
    String name = array.name();
    return Stream.of(name + "_time", "time_" + name, name + "_t", "t_" + name)
            .anyMatch(clock::equalsIgnoreCase)
        && !clock.equalsIgnoreCase("beta_t");
  }

  private Optional<NamedArray> shotsAmong(List<NamedArray> arrays) {
    return arrays.stream()
        .filter(array -> canonical(array.name()).equals(Heading.SHOT) && array.shape().size() == 1)
        .findFirst();
  }

  private boolean addToAClock(NamedArray array, String name, List<ArrayClock> clocks) {
    List<ArrayClock> candidates =
        Stream.concat(
                clocks.stream()
                    .filter(
                        clock ->
                            isClockOf(clock.name(), array) || array.axes().contains(clock.name())),
                clocks.stream().filter(clock -> canonical(clock.name()).equals(Heading.TIME)))
            .toList();
    for (ArrayClock clock : candidates) {
      if (clock.take(array, name)) {
        return true;
      }
    }
    return false;
  }

  private void addAtItsOwnRate(
      NamedArray array, String name, String path, ShotFacts facts, ReadingRules rules) {
    ArrayClock clock = ArrayClock.at(array.number(RATE), array, limits);
    if (clock.take(array, name)) {
      add(clock, path + "/" + name, facts, rules);
    } else {
      passedOver.add(name);
    }
  }

  private void add(ArrayClock clock, String path, ShotFacts facts, ReadingRules rules) {
    String place = path.isEmpty() ? file.toString() : file + ", " + path;
    source.add(
        place,
        new ArrayTable(place, facts.addedTo(clock.columns(), source), clock.rows()),
        Optional.empty(),
        rules);
    tables++;
  }
}
