package org.tokawatch.layout;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.arrays.ArrayFiles;
import org.tokawatch.arrays.ArrayGroup;
import org.tokawatch.arrays.Elements;
import org.tokawatch.arrays.NamedArray;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Decimals;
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
  private static final List<String> UNIT_NAMES = List.of("units", "unit", "Unit", "Units");
  private static final Set<String> GROUPS_OF_FACTS = Set.of("meta", "metadata");
  private static final Set<String> NAMED_BY_THEIR_GROUP = Set.of("value", "values", "data");

  /**
   * The time of each row, with the columns that have been found for it.
   *
   * @param shape of an array that has a value for each row; in a grid, shots by times
   * @param axes the names for that shape; empty if the file has none
   */
  private record Clock(
      String name, List<Long> shape, List<String> axes, boolean grid, List<ArrayColumn> columns) {
    int rows() {
      return (int) shape.stream().mapToLong(length -> length).reduce(1, (a, b) -> a * b);
    }

    /**
     * Where an array has the clock's axis: by name if both have names, or else by length. -1 if
     * nowhere.
     */
    int find(int axis, NamedArray array) {
      int place =
          axes.isEmpty() || array.axes().isEmpty()
              ? array.shape().indexOf(shape.get(axis))
              : array.axes().indexOf(axes.get(axis));
      return place >= 0 && array.shape().get(place).equals(shape.get(axis)) ? place : -1;
    }

    boolean fits(NamedArray array) {
      return (array.shape().equals(shape) || (grid && array.shape().equals(shape.reversed())))
          && IntStream.range(0, shape.size()).allMatch(axis -> find(axis, array) >= 0);
    }

    /** The values of an array that fits, in the order of the rows. */
    Elements ordered(NamedArray array, Elements values) {
      int shots = shape.getFirst().intValue();
      int times = shape.getLast().intValue();
      return grid && find(0, array) == 1
          ? values.picked(row -> row % times * shots + row / times)
          : values;
    }
  }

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
      List<Clock> outerClocks,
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
    List<Clock> own = new ArrayList<>(times.stream().map(time -> clock(time, arrays)).toList());
    List<Clock> clocks = Stream.concat(own.stream(), outerClocks.stream()).toList();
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
        .filter(clock -> clock.columns.size() > 1)
        .forEach(clock -> add(clock, path, facts, rules));
  }

  /** A group that is one signal may state the unit for its array, unless that states its own. */
  private static NamedArray inUnitOf(ArrayGroup group, NamedArray array) {
    if (UNIT_NAMES.stream().anyMatch(array.attributes()::containsKey)) {
      return array;
    }
    Map<String, String> attributes = new HashMap<>(array.attributes());
    for (NamedArray fact : group.arrays()) {
      if (fact.size() == 1 && UNIT_NAMES.contains(fact.name())) {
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
                new ArrayColumn(header(array.name(), array), array.read().picked(_ -> 0)));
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

  /** Beside an axis of shots, there is a row for each shot at each time. */
  private Clock clock(NamedArray time, List<NamedArray> beside) {
    Elements times = read(time);
    Clock clock =
        shotsAmong(beside)
            .flatMap(shots -> grid(shots, time, beside))
            .orElseGet(
                () -> new Clock(time.name(), time.shape(), time.axes(), false, new ArrayList<>()));
    int length = (int) time.size();
    clock.columns.add(
        new ArrayColumn(
            header(Heading.TIME, time),
            clock.fits(time) ? clock.ordered(time, times) : times.picked(row -> row % length)));
    return clock;
  }

  private Optional<NamedArray> shotsAmong(List<NamedArray> arrays) {
    return arrays.stream()
        .filter(array -> canonical(array.name()).equals(Heading.SHOT) && array.shape().size() == 1)
        .findFirst();
  }

  /** Empty unless some array is shots by times. */
  private Optional<Clock> grid(NamedArray shots, NamedArray time, List<NamedArray> beside) {
    boolean named = !shots.axes().isEmpty() && !time.axes().isEmpty();
    boolean shotsFirst =
        named
            ? time.axes().getFirst().equals(shots.axes().getFirst())
            : time.shape().getFirst().equals(shots.shape().getFirst());
    int along = shotsFirst ? time.shape().size() - 1 : 0;
    Clock grid =
        new Clock(
            time.name(),
            List.of(shots.shape().getFirst(), time.shape().get(along)),
            named ? List.of(shots.axes().getFirst(), time.axes().get(along)) : List.of(),
            true,
            new ArrayList<>());
    if ((named && grid.axes.getFirst().equals(grid.axes.getLast()))
        || !(time.shape().size() == 1 ? beside.stream().anyMatch(grid::fits) : grid.fits(time))) {
      return Optional.empty();
    }
    if (!named && grid.shape.getFirst().equals(grid.shape.getLast())) {
      Elements numbers = read(shots);
      if (IntStream.range(0, (int) shots.size()).mapToDouble(numbers::at).distinct().count()
          < shots.shape().getFirst()) {
        return Optional.empty(); // a row for each sample, beside some square array
      }
      throw new BadInputException(
          "There are as many shots as times, and the axes have no names, so they cannot be told apart. Save it as NetCDF, or with a row for each sample.");
    }
    limits.unpack(time.name(), shots.size() * (double) grid.shape.getLast());
    return Optional.of(grid);
  }

  private boolean addToAClock(NamedArray array, String name, List<Clock> clocks) {
    List<Clock> candidates =
        Stream.concat(
                clocks.stream()
                    .filter(
                        clock -> isClockOf(clock.name, array) || array.axes().contains(clock.name)),
                clocks.stream().filter(clock -> canonical(clock.name).equals(Heading.TIME)))
            .toList();
    for (Clock clock : candidates) {
      if (clock.fits(array)) {
        return clock.columns.add(
            new ArrayColumn(header(name, array), clock.ordered(array, read(array))));
      }
      if (clock.grid && array.shape().size() == 1 && clock.find(0, array) == 0) {
        int times = clock.shape.getLast().intValue();
        return clock.columns.add(
            new ArrayColumn(header(name, array), read(array).picked(row -> row / times)));
      }
      if (addChannels(array, name, clock)) {
        return true;
      }
    }
    return false;
  }

  private boolean addChannels(NamedArray array, String name, Clock clock) {
    int along = clock.shape.size() == 1 ? clock.find(0, array) : -1;
    if (array.shape().size() != 2 || along < 0 || array.shape().get(1 - along) > MOST_CHANNELS) {
      return false;
    }
    int rows = clock.rows();
    int channels = array.shape().get(1 - along).intValue();
    Elements all = read(array);
    IntStream.range(0, channels)
        .forEach(
            channel ->
                clock.columns.add(
                    new ArrayColumn(
                        header(name + "_" + channel, array),
                        all.picked(
                            row -> along == 0 ? row * channels + channel : channel * rows + row))));
    return true;
  }

  private void addAtItsOwnRate(
      NamedArray array, String name, String path, ShotFacts facts, ReadingRules rules) {
    double rate = array.number(RATE);
    double start = Double.isNaN(array.number("StartTime")) ? 0 : array.number("StartTime");
    Clock clock =
        new Clock(
            Heading.TIME,
            List.of(Collections.max(array.shape())),
            List.of(),
            false,
            new ArrayList<>(
                List.of(new ArrayColumn("time [s]", row -> Decimals.tidied(start + row / rate)))));
    if (addToAClock(array, name, List.of(clock))) {
      add(clock, path + "/" + name, facts, rules);
    } else {
      passedOver.add(name);
    }
  }

  private Elements read(NamedArray array) {
    limits.unpack(array.name(), array.size());
    return array.read();
  }

  private static String header(String name, NamedArray array) {
    String unit =
        UNIT_NAMES.stream()
            .map(array.attributes()::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("")
            .replaceAll("[\\[\\]()]", "")
            .strip();
    return unit.isEmpty() || name.endsWith("]") ? name : name + " [" + unit + "]";
  }

  private void add(Clock clock, String path, ShotFacts facts, ReadingRules rules) {
    String place = path.isEmpty() ? file.toString() : file + ", " + path;
    source.add(
        place,
        new ArrayTable(place, facts.addedTo(clock.columns, source), clock.rows()),
        Optional.empty(),
        rules);
    tables++;
  }
}
