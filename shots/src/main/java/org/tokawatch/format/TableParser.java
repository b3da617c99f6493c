package org.tokawatch.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;
import org.tokawatch.shot.Unit;

/** Reads one table by the data conventions, and groups its rows by shot. */
final class TableParser {
  /** NetCDF fills the floats that were never written with nearly 1e37. */
  private static final float LARGEST = 9e36f;

  /** A table's shots, its signals with their units, and the columns that held only words. */
  record Parsed(
      Map<ShotId, ShotPart> parts,
      Map<String, String> units,
      boolean hasStates,
      List<String> textColumns,
      boolean timeUnitStated) {}

  private final String file;
  private final String usualMachine;
  private final TableReader table;
  private final Columns columns;
  private final int shot;
  private final int machine;
  private final int time;
  private final int untilDisruption;
  private final int disruption;
  private final int state;
  private final int[] cellByCell; // the signals that cannot be copied in bulk
  private final LabelColumns labels;
  private final int[] signals;
  private final Unit[] units;
  private final boolean[] hasNumber;
  private final @Nullable BadInputException[] firstText;

  TableParser(String file, TableReader table, ReadingRules rules) {
    usualMachine = rules.machine();
    this.file = file;
    this.table = table;
    columns = new Columns(file, table, rules);
    shot = columns.claim(Heading.SHOT);
    machine = columns.claim(Heading.MACHINE);
    time = columns.claimTime(Heading.TIME);
    untilDisruption = columns.claimTime(Heading.TIME_UNTIL_DISRUPT);
    disruption =
        untilDisruption == Columns.ABSENT
            ? columns.claimTime(LabelColumns.TIME_NAMES.toArray(String[]::new))
            : Columns.ABSENT;
    state = columns.claim(Heading.STATE);
    labels = new LabelColumns(columns);
    columns.claim("idx"); // the row number that disruption-py writes
    signals = columns.unclaimed().stream().mapToInt(column -> column).toArray();
    units =
        Arrays.stream(signals)
            .mapToObj(column -> columns.heading(column).unit())
            .toArray(Unit[]::new);
    cellByCell =
        IntStream.range(0, signals.length).filter(i -> !table.copiesInBulk(signals[i])).toArray();
    hasNumber = new boolean[signals.length];
    firstText = new BadInputException[signals.length];
    if (time == Columns.ABSENT) {
      throw columns.missing(
          Heading.TIME, "Add one, in seconds, or put its name under [rename] in a data set file.");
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

  /**
   * Whether the table is what {@code predict} or {@code explain} writes. It may read a row to tell.
   */
  boolean holdsPredictions() {
    List<String> names = Arrays.stream(signals).mapToObj(this::name).toList();
    if (names.equals(List.of("score", "alarm"))
        || (names.containsAll(List.of("output", "baseline"))
            && names.getLast().startsWith("by_"))) {
      return true;
    }
    // Powers start with p_ too, but they do not sum to 1.
    return state != Columns.ABSENT
        && names.stream().allMatch(name -> name.startsWith("p_"))
        && table.next()
        && Math.abs(Arrays.stream(signals).mapToDouble(table::number).sum() - 1) < 1e-4;
  }

  /** The named shot is the table's, if it has no column of shots. */
  Parsed parse(RowStore store, Optional<Long> named) {
    long numberInName =
        shot != Columns.ABSENT
            ? 0
            : named.orElseThrow(
                () ->
                    columns.missing(
                        Heading.SHOT,
                        "Add one or, if the file holds one shot, name it by the number, as in 30421.csv."));
    List<String> states = new ArrayList<>(List.of(""));
    Map<String, Integer> stateIndices = new HashMap<>(Map.of("", 0));
    ShotPart.Layout layout =
        new ShotPart.Layout(
            file,
            Arrays.stream(signals).mapToObj(this::name).toList(),
            (untilDisruption & disruption) != Columns.ABSENT,
            states,
            table.slices(signals).map(this::converted));
    Map<ShotId, ShotPart> parts = new HashMap<>();
    RowBatch batch = new RowBatch(signals.length);
    ShotPart part = null;
    long lastNumber = -1;
    String lastMachine = "";
    while (table.next()) {
      double stamp = columns.number(time);
      readValues(batch);
      if (!Double.isFinite(stamp)) {
        if (Arrays.stream(signals).anyMatch(column -> !Double.isNaN(table.number(column)))) {
          throw table.problem(time, "is not a time. Every row with values needs one");
        }
        batch.add(null, stamp, stamp, 0);
        flushIfDue(batch, layout);
        continue;
      }
      long number = shot == Columns.ABSENT ? numberInName : columns.shotNumber(shot);
      String machineName = columns.text(machine);
      if (part == null || number != lastNumber || !machineName.equals(lastMachine)) {
        part =
            parts.computeIfAbsent(
                new ShotId(machineName.isEmpty() ? usualMachine : machineName, number),
                _ -> new ShotPart(layout, store));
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
      batch.add(
          part,
          stamp,
          disruption == Columns.ABSENT
              ? columns.number(untilDisruption)
              : columns.eventTime(disruption) - stamp,
          stateIndex);
      LabelColumns.Marks marks = labels.read();
      try {

        part.mark(marks);
      } catch (BadInputException e) {
        throw e.at(table.place());
      }
      flushIfDue(batch, layout);
    }
    flush(batch, layout);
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
    return new Parsed(
        parts, signalUnits, states.size() > 1, textColumns, columns.heading(time).stated());
  }

  private void flushIfDue(RowBatch batch, ShotPart.Layout layout) {
    if (batch.isFull() || table.endsBatch()) {
      flush(batch, layout);
    }
  }

  private void flush(RowBatch batch, ShotPart.Layout layout) {
    for (int i = 0; i < signals.length && batch.rows() > 0 && layout.slices().isEmpty(); i++) {
      if (table.copiesInBulk(signals[i])) {
        table.copyLast(signals[i], batch.rows(), batch.values[i]);
        convert(units[i], batch.values[i], 0, batch.rows());
      }
    }
    batch.flush();
  }

  private TableReader.Slices converted(TableReader.Slices raw) {
    Unit[] own = units;
    return (signal, from, count, into, to) -> {
      raw.copy(signal, from, count, into, to);
      convert(own[signal], into, to, count);
    };
  }

  private static void convert(Unit unit, float[] values, int from, int count) {
    for (int i = from; i < from + count && unit.exponent() != 0; i++) {
      values[i] = (float) unit.convert(values[i]);
    }
    for (int i = from; i < from + count; i++) {
      if (Math.abs(values[i]) > LARGEST) {
        values[i] = Float.NaN;
      }
    }
  }

  /**
   * A column of words alone, such as comments, is no signal. One with words and numbers is wrong.
   */
  private void readValues(RowBatch batch) {
    for (int i : cellByCell) {
      double value = table.number(signals[i]);
      if (!Double.isNaN(value)) {
        hasNumber[i] = true;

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
      batch.values[i][batch.rows()] = Math.abs(converted) > LARGEST ? Float.NaN : converted;
    }
  }
}
