package org.tokawatch.format;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;

/**
 * Version 2 of the label file, which holds disruptions and states alike. A row with {@code from}
 * and {@code to} is a stay in one state, and any other speaks of its whole shot. It is told from
 * version 1 by its columns, so it survives a tool that drops the first line.
 */
public final class LabelTable {
  private static final String VERSION = "# tokawatch labels 2 ";
  private static final String REVIEWED = "reviewed";
  private static final String NOTE = "note";
  private static final String HEADER =
      "shot,machine,shot_label,t_disrupt,cause,intentional,mitigation_time,campaign,"
          + "from,to,state,confidence,label_source,reviewed,note";

  private LabelTable() {}

  /** Whether a table is one of these. */
  public static boolean isOne(Path file) {
    return StateLabelFile.hasStaysAnd(file, LabelColumns.KIND);
  }

  /** Whether it is just what {@link #write} makes of these rows, so that no more is in it. */
  public static boolean holdsJust(Path file, Collection<byte[]> rows) {
    ByteArrayOutputStream ours = new ByteArrayOutputStream();
    String remark = LabelFile.opening(file).lines().findFirst().orElse("").replace(VERSION, "");
    ours.writeBytes(head(remark));
    rows.forEach(ours::writeBytes);
    try {
      return Arrays.equals(ours.toByteArray(), Files.readAllBytes(file));
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  /** The labels by shot. It reads version 1's tables of states too. */
  public static NavigableMap<ShotId, ShotLabels> read(Path file) {
    NavigableMap<ShotId, ShotLabels> shots = new TreeMap<>();
    Map<ShotId, List<StateLabelFile.Stay>> stays = new HashMap<>();
    Map<String, String> words = new HashMap<>();
    String usualSource = "the label file " + file.getFileName();
    boolean hasOutcomes = isOne(file);
    try (TableReader table = TableReader.open(file, "from")) {
      LabelFile.requireKnownVersion(file);
      Columns columns = new Columns(file, table);
      int shot = columns.claim(Heading.SHOT);
      int machine = columns.claim(Heading.MACHINE);
      int from = columns.claimTime("from");
      int to = columns.claimTime("to");
      int state = columns.claim(Heading.STATE);
      int confidence = columns.claim("confidence");
      int time = columns.claimTime(LabelColumns.DISRUPTION_TIME);
      int reviewed = columns.claim(REVIEWED);
      int note = columns.claim(NOTE);
      LabelColumns labelColumns = new LabelColumns(columns);
      if (shot == Columns.ABSENT) {
        throw columns.missing(Heading.SHOT, "A file of states has shot, from, to and state.");
      }
      while (table.next()) {
        ShotId id = new ShotId(columns.text(machine), columns.shotNumber(shot));
        LabelColumns.Marks marks = labelColumns.read();
        boolean isStay =
            !hasOutcomes
                || Stream.of(from, to, state).anyMatch(cell -> !columns.text(cell).isEmpty());
        if (isStay) {
          if (!(columns.number(from) <= columns.number(to))) {
            throw table.problem(to, "is not a time at or after 'from'. Give both ends of the stay");
          }
          stays
              .computeIfAbsent(id, _ -> new ArrayList<>())
              .add(
                  new StateLabelFile.Stay(
                      columns.number(from),
                      columns.number(to),
                      words.computeIfAbsent(columns.text(state), States::name),
                      columns.number(confidence),
                      marks.source().isEmpty()
                          ? usualSource
                          : words.computeIfAbsent(marks.source(), same -> same),
                      hasOutcomes && columns.flag(reviewed)));
        }
        double disruption = hasOutcomes ? columns.eventTime(time) : Double.NaN;
        boolean checked = !isStay && columns.flag(reviewed);
        String remark = note == Columns.ABSENT ? "" : table.text(note);
        try {
          Optional<Label> outcome =
              hasOutcomes ? outcome(marks, disruption, usualSource) : Optional.empty();
          shots.merge(id, new ShotLabels(outcome, checked, remark, List.of()), LabelTable::both);
        } catch (BadInputException e) {
          throw e.at(table.place());
        }
      }
    }
    shots.replaceAll((id, labels) -> labels.with(stays.getOrDefault(id, List.of())));
    return shots;
  }

  /** Here an empty row says nothing: only the word makes a shot safe. */
  private static Optional<Label> outcome(LabelColumns.Marks marks, double time, String source) {
    if (!marks.kind().isEmpty() || !Double.isNaN(time)) {
      return Optional.of(marks.label(time, source));
    }
    if (marks.intentional() || !marks.cause().isEmpty() || !Double.isNaN(marks.mitigationTime())) {
      throw new BadInputException(
          "the row marks a shot, but has no shot_label. Write disruptive, safe or unknown there.");
    }
    return Optional.empty();
  }

  private static ShotLabels both(ShotLabels above, ShotLabels row) {
    if (above.outcome().isPresent()
        && row.outcome().isPresent()
        && !above.outcome().equals(row.outcome())) {
      throw new BadInputException("this shot has another label above. Keep one.");
    }
    return new ShotLabels(
        above.outcome().or(row::outcome),
        above.reviewed() || row.reviewed(),
        above.note().contains(row.note())
            ? above.note()
            : (above.note() + "\n" + row.note()).strip(),
        List.of());
  }

  /** The file's first two lines. The remark follows the version. */
  public static byte[] head(String remark) {
    return (VERSION + remark + "\n" + HEADER + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /** One shot's lines. */
  public static byte[] rows(ShotId id, ShotLabels labels) {
    StringBuilder text = new StringBuilder();
    String shot = id.number() + "," + Cells.csv(id.machine());
    if (labels.outcome().isPresent() || labels.reviewed() || !labels.note().isEmpty()) {
      Label label = labels.outcome().orElse(Label.NONE);
      line(
          text,
          shot,
          labels.outcome().isPresent() ? Text.words(label.kind()) : "",
          number(label.time()),
          Cells.csv(label.cause()),
          label.intentional() ? "yes" : "",
          number(label.mitigationTime()),
          Cells.csv(label.campaign()),
          ",,,",
          Cells.csv(label.source()),
          labels.reviewed() ? "yes" : "",
          Cells.csv(labels.note()));
    }
    for (StateLabelFile.Stay stay : labels.stays()) {
      line(
          text,
          shot,
          ",,,,,",
          number(stay.from()),
          number(stay.to()),
          Cells.csv(stay.state()),
          number(Math.rint(stay.confidence() * 1000) / 1000),
          Cells.csv(stay.source()),
          stay.reviewed() ? "yes" : "",
          "");
    }
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static void line(StringBuilder text, String... cells) {
    text.append(String.join(",", cells)).append('\n');
  }

  private static String number(double value) {
    return Double.isNaN(value) ? "" : Double.toString(value);
  }

  /** Writes the file, whole or not at all, from its {@link #head} and each shot's {@link #rows}. */
  public static void write(Path file, byte[] head, Collection<byte[]> rows) {
    AtomicFile.write(
        file,
        draft -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 18)) {
            out.write(head);
            for (byte[] ofShot : rows) {
              out.write(ofShot);
            }
          }
          // A label file that a group shares stays open to the group, and a private one private.
          if (Files.exists(file)
              && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
          }
        });
  }
}
