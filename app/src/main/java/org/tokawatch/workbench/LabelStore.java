package org.tokawatch.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * The label file, which other tabs and processes may be editing too. Each edit names the revision
 * of the shot that it was made from, and is written, under a lock, only if that is still the one on
 * disk. Each shot's lines are kept ready, so that an edit costs little more than the write.
 */
final class LabelStore {
  /** Writes are counted in the file's first line, so an older copy can be told from the newest. */
  private static final Pattern EDIT_COUNT = Pattern.compile("labels 2 edit (\\d{1,15})\\b");

  /** One shot's labels, and their lines in the file. */
  record Kept(ShotLabels labels, byte[] lines) {
    static final Kept NONE = new Kept(ShotLabels.NONE, new byte[0]);

    String revision() {
      CRC32C checksum = new CRC32C();
      checksum.update(lines);
      return lines.length + "-" + Long.toHexString(checksum.getValue());
    }
  }

  /** The shot was changed elsewhere since the revision that an edit was made from. */
  static final class Conflict extends RuntimeException {}

  /** The file cannot be written, or no longer read. */
  static final class NotSaved extends RuntimeException {
    NotSaved(BadInputException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private final SharedFile file;
  private final Shots given;
  private volatile NavigableMap<ShotId, Kept> kept = new ConcurrentSkipListMap<>();
  private volatile String notice = "";
  private SharedFile.Stamp stamp = SharedFile.Stamp.ABSENT;
  private long edits;
  private boolean inOurForm = true;
  private Consumer<ShotId> listener = _ -> {};

  LabelStore(Path file, Shots given) {
    this.file = new SharedFile(file);
    this.given = given;
    refresh();
  }

  /** Tells of each shot that is found to have been changed by another process. */
  synchronized void onOthersEdits(Consumer<ShotId> listener) {
    this.listener = listener;
  }

  Kept of(ShotId id) {
    return kept.getOrDefault(id, Kept.NONE);
  }

  Set<ShotId> listed() {
    return kept.keySet();
  }

  /** The latest word of labels that another program wrote over; empty for none. */
  String notice() {
    return notice;
  }

  /** Reads the file again if it has changed. One that has vanished is restored by the next edit. */
  synchronized void refresh() {
    SharedFile.Stamp now = file.stamp();
    if (now.equals(stamp) || now.isEmpty()) {
      return;
    }
    NavigableMap<ShotId, Kept> before = kept;
    NavigableMap<ShotId, Kept> read = new ConcurrentSkipListMap<>();
    Labelling.asTable(given, file.path()).forEach((id, labels) -> read.put(id, keep(id, labels)));
    inOurForm = LabelTable.holdsJust(file.path(), lines(read));
    kept = read;
    stamp = now;
    Predicate<ShotId> changed =
        id -> !Arrays.equals(before.getOrDefault(id, Kept.NONE).lines, of(id).lines);
    Matcher count = EDIT_COUNT.matcher(now.opening());
    long editsInFile = count.find() ? Long.parseLong(count.group(1)) : 0;
    if (editsInFile < edits) {
      rescue(before, before.keySet().stream().filter(changed).toList());
    }
    edits = editsInFile;
    given.ids().stream().filter(changed).forEach(listener);
  }

  /** A spreadsheet takes no lock, and saves what it opened over all that was saved since. */
  private void rescue(NavigableMap<ShotId, Kept> before, List<ShotId> lost) {
    if (lost.isEmpty()) {
      return;
    }
    String outcome;
    try {
      Path copy = file.spareName("overwritten");
      LabelTable.write(copy, LabelTable.head("edit " + edits), lines(before));
      outcome = "The labels as they were are in " + copy + ".";
    } catch (BadInputException e) {
      outcome = "No copy could be kept. " + e.getMessage();
    }
    notice =
        "Another program saved %s, perhaps from an older version, and changed the labels of: %s. %s"
            .formatted(file.path(), Text.some(lost), outcome);
  }

  /** Makes the file if there is none, and finds out whether it may be written. */
  void create() {
    locked(
        () -> {
          if (file.stamp().isEmpty()) {
            write(Map.of());
          }
        });
  }

  /** Gives an outcome to each of these shots that has none in the file. */
  void add(Map<ShotId, Label> outcomes) {
    locked(
        () -> {
          Map<ShotId, ShotLabels> changes = new HashMap<>();
          outcomes.forEach(
              (id, label) -> {
                if (of(id).labels.outcome().isEmpty()) {
                  changes.put(id, of(id).labels.with(label));
                }
              });
          write(changes);
        });
  }

  /** The edit is on the disk when this returns. */
  Kept save(ShotId id, String revision, ShotLabels labels) {
    locked(
        () -> {
          if (!of(id).revision().equals(revision)) {
            throw new Conflict();
          }
          write(Map.of(id, labels));
        });
    return keep(id, labels);
  }

  private synchronized void locked(SharedFile.Change change) {
    try {
      file.locked(
          () -> {
            refresh();
            change.make();
          });
    } catch (BadInputException e) {
      throw new NotSaved(e);
    }
  }

  private void write(Map<ShotId, ShotLabels> changes) throws IOException {
    // A table in another form may hold more than we read of it, so a copy stays beside it.
    if (!inOurForm && !file.stamp().isEmpty()) {
      AtomicFile.write(file.spareName("original"), draft -> Files.copy(file.path(), draft));
      inOurForm = true;
    }
    NavigableMap<ShotId, Kept> next = new ConcurrentSkipListMap<>(kept);
    changes.forEach((id, labels) -> next.put(id, keep(id, labels)));
    LabelTable.write(file.path(), LabelTable.head("edit " + (edits + 1)), lines(next));
    file.flushFolder();
    edits++;
    kept = next;
    stamp = file.stamp();
  }

  private static Kept keep(ShotId id, ShotLabels labels) {
    return new Kept(labels, LabelTable.rows(id, labels));
  }

  private static List<byte[]> lines(NavigableMap<ShotId, Kept> shots) {
    return shots.values().stream().map(Kept::lines).toList();
  }
}
