package org.tokawatch.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;
import org.tokawatch.shot.Unit;

/** Reads one table by the data conventions, and groups its rows by shot. */
final class TableParser {
  private static final Pattern NAMED_BY_SHOT =
      Pattern.compile("(?i)(?:shot|pulse)?[ _#-]?(\\d{1,10})\\.\\w+");

  /** A table's shots, its signals with their units, and the columns that held only words. */
  record Parsed(
      Map<ShotId, ShotPart> parts,
      Map<String, String> units,
      boolean hasStates,
      List<String> textColumns) {}

  private final Path file;
  private final TableReader table;
  private final Columns columns;
  private final int shot;
  private final int machine;
  private final int time;
  private final int untilDisruption;
  private final int state;
  private final LabelColumns labels;
  private final int[] signals;
  private final Unit[] units;
  private final boolean[] hasNumber;
  private final @Nullable BadInputException[] firstText;

  TableParser(Path file, TableReader table) {
    this.file = file;
    this.table = table;
    columns = new Columns(file, table);
    shot = columns.claim(Heading.SHOT);
    machine = columns.claim(Heading.MACHINE);
    time = columns.claimTime(Heading.TIME);
    untilDisruption = columns.claimTime(Heading.TIME_UNTIL_DISRUPT);
    state = columns.claim(Heading.STATE);
    labels = new LabelColumns(columns);
    signals = columns.unclaimed().stream().mapToInt(column -> column).toArray();
    units =
        Arrays.stream(signals)
            .mapToObj(column -> columns.heading(column).unit())
            .toArray(Unit[]::new);
    hasNumber = new boolean[signals.length];
    firstText = new BadInputException[signals.length];
    if (time == Columns.ABSENT) {
      throw columns.missing(Heading.TIME, "Add one, in seconds.");
    }
    for (int column : signals) {
      if (name(column).equals(Shot.CURRENT)) {
        columns.requireUnit(column, "A", "A, kA or MA");
      }
    }
  }

  private String name(int column) {
    return columns.heading(column).name();
  }

  /** Whether the table is what {@code predict} writes. It may read a row to tell. */
  boolean holdsPredictions() {
    List<String> names = Arrays.stream(signals).mapToObj(this::name).toList();
    if (names.equals(List.of("score", "alarm"))) {
      return true;
    }
    // Powers start with p_ too, but they do not sum to 1.
    return state != Columns.ABSENT
        && names.stream().allMatch(name -> name.startsWith("p_"))
        && table.next()
        && Math.abs(Arrays.stream(signals).mapToDouble(table::number).sum() - 1) < 1e-4;
  }

  Parsed parse(RowStore store) {
    long numberInName = shot == Columns.ABSENT ? numberInName() : 0;
    List<String> states = new ArrayList<>(List.of(""));
    Map<String, Integer> stateIndices = new HashMap<>(Map.of("", 0));
    ShotPart.Layout layout =
        new ShotPart.Layout(
            file,
            Arrays.stream(signals).mapToObj(this::name).toList(),
            untilDisruption != Columns.ABSENT,
            states);
    Map<ShotId, ShotPart> parts = new HashMap<>();
    float[] values = new float[signals.length];
    ShotPart part = null;
    long lastNumber = -1;
    String lastMachine = "";
    while (table.next()) {
      double stamp = columns.number(time);
      boolean anyValue = readValues(values);
      if (!Double.isFinite(stamp)) {
        if (anyValue) {
          throw table.problem(time, "is not a time. Every row with values needs one");
        }
        continue;
      }
      long number = shot == Columns.ABSENT ? numberInName : columns.shotNumber(shot);
      String machineName = columns.text(machine);
      if (part == null || number != lastNumber || !machineName.equals(lastMachine)) {
        part =
            parts.computeIfAbsent(
                new ShotId(machineName, number), _ -> new ShotPart(layout, store));
        lastNumber = number;
        lastMachine = machineName;
      }
      int stateIndex =
          state == Columns.ABSENT
              ? 0
              : stateIndices.computeIfAbsent(
                  columns.text(state),
                  name -> {
                    states.add(States.name(name));
                    return states.size() - 1;
                  });
      double until = columns.number(untilDisruption);
      LabelColumns.Marks marks = labels.read();
      try {
        part.add(stamp, until, stateIndex, values);
        part.mark(marks);
      } catch (BadInputException e) {
        throw e.at(table.place());
      }
    }
    if (parts.isEmpty()) {
      throw new BadInputException(
          file + " has a header but no rows. A table needs a row for each sample.");
    }
    Map<String, String> signalUnits = new LinkedHashMap<>();
    List<String> textColumns = new ArrayList<>();
    for (int i = 0; i < signals.length; i++) {
      if (firstText[i] == null) {
        signalUnits.put(name(signals[i]), units[i].base());
      } else {
        textColumns.add(name(signals[i]));
      }
    }
    return new Parsed(parts, signalUnits, states.size() > 1, textColumns);
  }

  /**
   * A column of words alone, such as comments, is no signal. One with words and numbers is wrong.
   */
  private boolean readValues(float[] values) {
    boolean anyValue = false;
    for (int i = 0; i < signals.length; i++) {
      double value = table.number(signals[i]);
      if (!Double.isNaN(value)) {
        hasNumber[i] = true;
        anyValue = true;
      } else if (firstText[i] == null && table.isText(signals[i])) {
        firstText[i] = table.notANumber(signals[i]);
        hasNumber[i] |=
            Catalogue.find(name(signals[i])).isPresent()
                || table.text(signals[i]).matches("[-+]?[\\d.,' ]+");
      }
      BadInputException text = firstText[i];
      if (text != null && hasNumber[i] && !Catalogue.isBookkeeping(name(signals[i]))) {
        throw text;
      }
      float converted = (float) units[i].convert(value);
      values[i] = Float.isInfinite(converted) ? Float.NaN : converted;
    }
    return anyValue;
  }

  private long numberInName() {
    Matcher named = NAMED_BY_SHOT.matcher(String.valueOf(file.getFileName()));
    if (!named.matches()) {
      throw columns.missing(
          Heading.SHOT,
          "Add one or, if the file holds one shot, name it by the number, as in 30421.csv.");
    }
    return Long.parseLong(named.group(1));
  }
}
