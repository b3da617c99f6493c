package org.tokawatch.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;

/**
 * The form of a {@link LabelFile} that gives states: a row for each stay of a shot in one state.
 */
public final class StateLabelFile {
  /**
   * A state from one time to another, both included.
   *
   * @param confidence from 0 to 1; NaN if it is not given
   * @param source who or what made the label
   */
  public record Stay(double from, double to, String state, double confidence, String source) {}

  private StateLabelFile() {}

  /** Whether a table is one of these. */
  public static boolean isOne(Path file) {
    return Columns.areIn(
        file,
        ReadingRules.NONE.naming("from"),
        columns ->
            Stream.of("from", "to", Heading.STATE)
                .allMatch(name -> columns.claim(name) != Columns.ABSENT));
  }

  /** The stays by shot. The machine is empty where the file names none. */
  public static Map<ShotId, List<Stay>> read(Path file) {
    Map<ShotId, List<Stay>> stays = new TreeMap<>();
    try (TableReader table = TableReader.open(file, "from")) {
      LabelFile.requireKnownVersion(file);
      Columns columns = new Columns(file, table);
      int shot = columns.claim(Heading.SHOT);
      int machine = columns.claim(Heading.MACHINE);
      int from = columns.claimTime("from");
      int to = columns.claimTime("to");
      int state = columns.claim(Heading.STATE);
      int confidence = columns.claim("confidence");
      int source = columns.claim(LabelColumns.SOURCE);
      if (shot == Columns.ABSENT) {
        throw columns.missing(Heading.SHOT, "A file of states has shot, from, to and state.");
      }
      while (table.next()) {
        Stay stay =
            new Stay(
                columns.number(from),
                columns.number(to),
                States.name(columns.text(state)),
                columns.number(confidence),
                columns.text(source).isEmpty()
                    ? "the label file " + file.getFileName()
                    : columns.text(source));
        if (!(stay.from <= stay.to)) {
          throw table.problem(to, "is not a time at or after 'from'. Give both ends of the stay");
        }
        stays
            .computeIfAbsent(
                new ShotId(columns.text(machine), columns.shotNumber(shot)), _ -> new ArrayList<>())
            .add(stay);
      }
    }
    return stays;
  }

  /** Refuses to write over a file unless it holds a model's states, just as they were written. */
  public static void requireReplaceable(Path file) {
    if (Files.exists(file)
        && !(isOne(file) && LabelFile.opening(file).contains(versionLine(read(file))))) {
      throw new BadInputException(
          file
              + " may hold labels that people made or corrected, and those would be lost. Give another --out.");
    }
  }

  private static String versionLine(Map<ShotId, List<Stay>> stays) {
    long checksum =
        new TreeMap<>(stays)
            .values().stream()
                .flatMap(List::stream)
                .mapToLong(stay -> Objects.hash(stay.from, stay.to, stay.state, stay.source))
                .reduce(0, Seeds::mix);
    return " tokawatch labels 1 checksum " + Long.toHexString(checksum);
  }

  /** Writes it as CSV, whole or not at all. */
  public static void write(Map<ShotId, List<Stay>> stays, Path file) {
    requireReplaceable(file);
    AtomicFile.write(
        file,
        draft -> {
          try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(draft)) {
            csv.writeComment(versionLine(stays));
            csv.writeRecord(
                Heading.MACHINE,
                Heading.SHOT,
                "from",
                "to",
                Heading.STATE,
                "confidence",
                LabelColumns.SOURCE);
            stays.forEach(
                (id, ofShot) ->
                    ofShot.forEach(
                        stay ->
                            csv.writeRecord(
                                Cells.guard(id.machine()),
                                Long.toString(id.number()),
                                Double.toString(stay.from),
                                Double.toString(stay.to),
                                Cells.guard(stay.state),
                                Text.fixed(stay.confidence, 3),
                                Cells.guard(stay.source))));
          }
        });
  }
}
