package org.tokawatch.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/** The states in a label file: a row for each stay of a shot in one state. */
public final class StateLabelFile {
  /**
   * A state from one time to another, both included.
   *
   * @param confidence from 0 to 1; NaN if it is not given
   * @param source who or what made the label
   * @param reviewed whether a person has checked it
   */
  public record Stay(
      double from, double to, String state, double confidence, String source, boolean reviewed) {
    public Stay(double from, double to, String state, double confidence, String source) {
      this(from, to, state, confidence, source, false);
    }

    /** The first of a shot's rows that it covers. */
    public int firstRow(double[] times) {
      int exact = Arrays.binarySearch(times, from);
      return exact >= 0 ? exact : Clocks.indexAt(times, from - Clocks.slack(times)) + 1;
    }

    /** The row after its last. An end that is not on a row may be off by rounding. */
    public int endRow(double[] times) {
      int exact = Arrays.binarySearch(times, to);
      int last = exact >= 0 ? exact : Clocks.indexAt(times, to + Clocks.slack(times));
      return Math.max(firstRow(times), last + 1);
    }

    /** Whether a person made it or, if a model did, accepted it. */
    public boolean vouchedFor() {
      return reviewed || !source.contains(Label.MODEL_MADE);
    }
  }

  private StateLabelFile() {}

  /** Whether a table has the columns of stays, as every {@link LabelTable} has. */
  public static boolean isOne(Path file) {
    return hasStaysAnd(file);
  }

  static boolean hasStaysAnd(Path file, String... others) {
    return Columns.areIn(
        file,
        ReadingRules.NONE.naming("from"),
        columns ->
            Stream.concat(Stream.of("from", "to", Heading.STATE), Stream.of(others))
                .allMatch(name -> columns.claim(name) != Columns.ABSENT));
  }

  /** Refuses to write over a file unless it holds a model's states, just as they were written. */
  public static void requireReplaceable(Path file) {
    if (Files.exists(file) && !(isOne(file) && isAsWritten(file))) {
      throw new BadInputException(
          file
              + " may hold labels that people made or corrected, and those would be lost. Give another --out.");
    }
  }

  private static boolean isAsWritten(Path file) {
    NavigableMap<ShotId, ShotLabels> labels = LabelTable.read(file);
    return holdsOnlyAModels(labels) && LabelFile.opening(file).contains(checksum(labels));
  }

  private static boolean holdsOnlyAModels(Map<ShotId, ShotLabels> labels) {
    return labels.values().stream()
        .allMatch(
            shot ->
                shot.equals(ShotLabels.NONE.with(shot.stays()))
                    && shot.stays().stream().noneMatch(Stay::vouchedFor));
  }

  private static String checksum(NavigableMap<ShotId, ShotLabels> labels) {
    return "checksum "
        + Long.toHexString(
            labels.values().stream()
                .flatMap(shot -> shot.stays().stream())
                .mapToLong(stay -> Objects.hash(stay.from, stay.to, stay.state, stay.source))
                .reduce(0, Seeds::mix));
  }

  /**
   * Writes a model's states and earlier labels as a {@link LabelTable}, whole or not at all. States
   * that people made or accepted are kept.
   */
  public static void write(
      Map<ShotId, List<Stay>> stays, Map<ShotId, ShotLabels> earlier, Path file) {
    requireReplaceable(file);
    NavigableMap<ShotId, ShotLabels> labels = new TreeMap<>(earlier);
    stays.forEach(
        (id, own) -> {
          ShotLabels before = labels.getOrDefault(id, ShotLabels.NONE);
          if (before.stays().stream().noneMatch(Stay::vouchedFor)) {
            labels.put(id, before.with(own));
          }
        });
    LabelTable.write(
        file,
        LabelTable.head(checksum(labels)),
        labels.entrySet().stream()
            .map(shot -> LabelTable.rows(shot.getKey(), shot.getValue()))
            .toList());
  }
}
