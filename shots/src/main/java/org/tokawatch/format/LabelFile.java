package org.tokawatch.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * Disruptions kept apart from the data, in version 1 of the label file: a row for each shot, under
 * the line {@code # tokawatch labels 1}, which may be left out. {@link LabelTable} is version 2.
 */
public final class LabelFile {
  private static final Pattern VERSION_LINE = Pattern.compile("tokawatch labels (\\d+)");
  private static final String[] TIME_NAMES = LabelColumns.TIME_NAMES.toArray(String[]::new);

  private LabelFile() {}

  /** The labels by shot. The machine is empty where the file names none. */
  public static Map<ShotId, Label> read(Path file) {
    Map<ShotId, Label> labels = new HashMap<>();
    try (TableReader table = TableReader.open(file, Heading.SHOT)) {
      requireKnownVersion(file);
      Columns columns = new Columns(file, table);
      int shot = columns.claim(Heading.SHOT);
      int machine = columns.claim(Heading.MACHINE);
      int time = columns.claimTime(TIME_NAMES);
      LabelColumns marks = new LabelColumns(columns);
      if (shot == Columns.ABSENT || time == Columns.ABSENT) {
        throw columns.missing(
            shot == Columns.ABSENT ? Heading.SHOT : TIME_NAMES[0],
            "A label file has shot and t_disrupt, which is empty for a safe shot.");
      }
      while (table.next()) {
        ShotId id = new ShotId(columns.text(machine), columns.shotNumber(shot));
        double disruption = columns.eventTime(time);
        LabelColumns.Marks row = marks.read();
        try {
          Label label = row.label(disruption, "the label file " + file.getFileName());
          if (!label.equals(labels.computeIfAbsent(id, _ -> label))) {
            throw new BadInputException("shot " + id + " has another label above. Keep one.");
          }
        } catch (BadInputException e) {
          throw e.at(table.place());
        }
      }
    }
    return labels;
  }

  static void requireKnownVersion(Path file) {
    Matcher version = VERSION_LINE.matcher(opening(file));
    if (version.find() && !List.of("1", "2").contains(version.group(1))) {
      throw new BadInputException(file + " was written by a newer Tokawatch. Upgrade to open it.");
    }
  }

  /** Enough of the file to hold its version line. */
  public static String opening(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      return new String(bytes.readNBytes(256), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  /** Whether a table in a data folder holds labels, not samples. */
  public static boolean isOne(Path file) {
    return Columns.areIn(
        file,
        header -> LabelColumns.TIME_NAMES.contains(ReadingRules.NONE.heading(header).name()),
        columns ->
            columns.claim(TIME_NAMES) != Columns.ABSENT
                && columns.claim(Heading.TIME) == Columns.ABSENT);
  }
}
