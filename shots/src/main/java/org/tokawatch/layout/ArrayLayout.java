package org.tokawatch.layout;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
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

  /** The time of each row, with the columns that have been found for it. */
  private record Clock(String name, int rows, List<ArrayColumn> columns) {}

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
          ShotFacts facts =
              ShotNames.ofFolder(file)
                  .map(number -> ShotFacts.NONE.with(Heading.SHOT, number))
                  .orElse(ShotFacts.NONE)
                  .namedBy(String.valueOf(file.getFileName()));
          layout.read(root, "", facts, List.of(), new HashSet<>());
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
      Set<String> outerNames) {
    ArrayGroup group = PandasBlocks.unpacked(given, limits);
    ShotFacts facts = facts(group, outer.namedBy(group.name()));
    Set<String> names =
        Objects.equals(facts.facts().get(Heading.SHOT), outer.facts().get(Heading.SHOT))
                && group.arrays().stream()
                    .noneMatch(array -> canonical(array.name()).equals(Heading.SHOT))
            ? outerNames
            : new HashSet<>();
    List<NamedArray> arrays = group.arrays().stream().filter(array -> array.size() > 1).toList();
    List<NamedArray> times = arrays.stream().filter(array -> isClock(array, arrays)).toList();
    List<Clock> own = new ArrayList<>(times.stream().map(time -> clock(time, arrays)).toList());
    List<Clock> clocks = Stream.concat(own.stream(), outerClocks.stream()).toList();
    group.unread().forEach(passedOver::add);
    for (NamedArray array : arrays.stream().filter(array -> !times.contains(array)).toList()) {
      String name =
          NAMED_BY_THEIR_GROUP.contains(array.name()) && !group.name().isEmpty()
              ? group.name()
              : array.name();
      String unique =
          ShotFacts.isOne(canonical(name)) || names.add(canonical(name))
              ? name
              : group.name() + "_" + name;
      if (array.number(RATE) > 0) {
        addAtItsOwnRate(array, unique, path, facts);
      } else if (!addToAClock(array, unique, clocks, arrays)) {
        passedOver.add(name);
      }
    }
    // FAIR-MAST repeats some names, and its summary has the values that are meant.
    group.groups().stream()
        .filter(inner -> !GROUPS_OF_FACTS.contains(inner.name()))
        .sorted(Comparator.comparing(inner -> !inner.name().equals("summary")))
        .forEach(inner -> read(inner, path + "/" + inner.name(), facts, clocks, names));
    own.stream()
        .filter(clock -> clock.columns.size() > 1)
        .forEach(clock -> add(clock, path, facts));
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
    int length = (int) time.size();
    int shots = time.shape().size() == 1 ? shotAxis(length, beside) : 1;
    limits.unpack(time.name(), (double) shots * length);
    return new Clock(
        time.name(),
        shots * length,
        new ArrayList<>(
            List.of(
                new ArrayColumn(
                    header(Heading.TIME, time),
                    shots == 1 ? times : times.picked(row -> row % length)))));
  }

  private int shotAxis(int times, List<NamedArray> arrays) {
    return arrays.stream()
        .filter(
            array ->
                canonical(array.name()).equals(Heading.SHOT)
                    && array.shape().size() == 1
                    && array.size() != times
                    && arrays.stream()
                        .anyMatch(
                            other ->
                                other.shape().size() == 2 && other.size() == array.size() * times))
        .mapToInt(array -> (int) array.size())
        .findFirst()
        .orElse(1);
  }

  private boolean addToAClock(
      NamedArray array, String name, List<Clock> clocks, List<NamedArray> beside) {
    List<String> axes =
        List.of(array.attributes().getOrDefault(NamedArray.DIMENSIONS, "").split(",", -1));
    List<Clock> candidates =
        Stream.concat(
                clocks.stream()
                    .filter(clock -> isClockOf(clock.name, array) || axes.contains(clock.name)),
                clocks.stream().filter(clock -> canonical(clock.name).equals(Heading.TIME)))
            .toList();
    for (Clock clock : candidates) {
      long shots =
          beside.stream()
              .filter(
                  other ->
                      canonical(other.name()).equals(Heading.SHOT)
                          && other.size() < clock.rows
                          && clock.rows % other.size() == 0)
              .mapToLong(other -> (long) other.size())
              .findFirst()
              .orElse(1);
      int times = (int) (clock.rows / shots);
      if (array.size() == clock.rows) {
        boolean timeFirst =
            shots > 1 && array.shape().size() == 2 && array.shape().getFirst() != shots;
        return clock.columns.add(
            new ArrayColumn(
                header(name, array),
                timeFirst
                    ? read(array).picked(row -> row % times * (int) shots + row / times)
                    : read(array)));
      }
      if (shots > 1 && array.size() == shots) {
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
    int along = array.shape().indexOf((long) clock.rows);
    if (array.shape().size() != 2 || along < 0 || array.shape().get(1 - along) > MOST_CHANNELS) {
      return false;
    }
    int channels = array.shape().get(1 - along).intValue();
    Elements all = read(array);
    IntStream.range(0, channels)
        .forEach(
            channel ->
                clock.columns.add(
                    new ArrayColumn(
                        header(name + "_" + channel, array),
                        all.picked(
                            row ->
                                along == 0
                                    ? row * channels + channel
                                    : channel * clock.rows + row))));
    return true;
  }

  private void addAtItsOwnRate(NamedArray array, String name, String path, ShotFacts facts) {
    double rate = array.number(RATE);
    double start = Double.isNaN(array.number("StartTime")) ? 0 : array.number("StartTime");
    Clock clock =
        new Clock(
            Heading.TIME,
            (int) Math.min(Integer.MAX_VALUE, Collections.max(array.shape())),
            new ArrayList<>(
                List.of(new ArrayColumn("time [s]", row -> Decimals.tidied(start + row / rate)))));
    if (addToAClock(array, name, List.of(clock), List.of())) {
      add(clock, path + "/" + name, facts);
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
        Stream.of("units", "unit", "Unit", "Units")
            .map(array.attributes()::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("")
            .replaceAll("[\\[\\]()]", "")
            .strip();
    return unit.isEmpty() || name.endsWith("]") ? name : name + " [" + unit + "]";
  }

  private void add(Clock clock, String path, ShotFacts facts) {
    String place = path.isEmpty() ? file.toString() : file + ", " + path;
    source.add(
        place,
        new ArrayTable(place, facts.addedTo(clock.columns, source.rules()), clock.rows),
        Optional.empty());
    tables++;
  }
}
