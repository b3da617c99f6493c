package org.tokawatch.workbench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.LabelFile;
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
  /** A file lock belongs to a whole process, so its threads must take turns at it. */
  private static final Object TURN = new Object();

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

  /** Our own writes differ in their first line, however coarse the clock of the disk. */
  private record Stamp(String opening, long size, long modified) {
    static final Stamp ABSENT = new Stamp("", -1, 0);
  }

  private final Path file;
  private final Shots given;
  private volatile NavigableMap<ShotId, Kept> kept = new ConcurrentSkipListMap<>();
  private Stamp stamp = Stamp.ABSENT;
  private Consumer<ShotId> listener = _ -> {};

  LabelStore(Path file, Shots given) {
    this.file = file;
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

  /** Reads the file again if it has changed. One that has vanished is restored by the next edit. */
  synchronized void refresh() {
    Stamp now = stampNow();
    if (now.equals(stamp) || now.size <= 0) {
      return;
    }
    NavigableMap<ShotId, Kept> before = kept;
    NavigableMap<ShotId, Kept> read = new ConcurrentSkipListMap<>();
    Labelling.asTable(given, file).forEach((id, labels) -> read.put(id, keep(id, labels)));
    kept = read;
    stamp = now;
    given.ids().stream()
        .filter(id -> !Arrays.equals(before.getOrDefault(id, Kept.NONE).lines, of(id).lines))
        .forEach(listener);
  }

  /** Makes the file, if there is none. */
  void create() {
    if (stampNow().size <= 0) {
      add(Map.of());
    }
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

  private interface Change {
    void make() throws IOException;
  }

  private synchronized void locked(Change change) {
    synchronized (TURN) {
      try {
        AtomicFile.requireWritable(file);
        Path real = realFile();
        Files.createDirectories(real.getParent());
        Path lock = real.resolveSibling("." + real.getFileName() + ".lock");
        try (FileChannel channel =
                FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            var _ = channel.lock()) {
          refresh();
          change.make();
        }
      } catch (IOException e) {
        throw new NotSaved(BadInputException.cannot("write", file, e));
      } catch (BadInputException e) {
        throw new NotSaved(e);
      }
    }
  }

  private void write(Map<ShotId, ShotLabels> changes) throws IOException {
    if (stampNow().size > 0) {
      if (!Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
      keepOriginal();
    }
    NavigableMap<ShotId, Kept> next = new ConcurrentSkipListMap<>(kept);
    changes.forEach((id, labels) -> next.put(id, keep(id, labels)));
    LabelTable.write(
        file,
        LabelTable.head("edit " + Long.toHexString(ThreadLocalRandom.current().nextLong())),
        next.values().stream().map(Kept::lines).toList());
    // The new name lasts through a power cut only once its folder is flushed too.
    try (FileChannel folder = FileChannel.open(realFile().getParent())) {
      folder.force(true);
    }
    kept = next;
    stamp = stampNow();
  }

  /** A table in another form may hold more than we read of it, so a copy stays beside it. */
  private void keepOriginal() {
    if (!LabelTable.hasOnlyOurColumns(file)) {
      Path copy = file.resolveSibling(file.getFileName() + ".original");
      for (int count = 2; Files.exists(copy); count++) {
        copy = file.resolveSibling(file.getFileName() + "." + count + ".original");
      }
      AtomicFile.write(copy, draft -> Files.copy(file, draft));
    }
  }

  private static Kept keep(ShotId id, ShotLabels labels) {
    return new Kept(labels, LabelTable.rows(id, labels));
  }

  private Path realFile() throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  private Stamp stampNow() {
    try {
      return Files.exists(file)
          ? new Stamp(
              LabelFile.opening(file),
              Files.size(file),
              Files.getLastModifiedTime(file).to(TimeUnit.NANOSECONDS))
          : Stamp.ABSENT;
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }
}
