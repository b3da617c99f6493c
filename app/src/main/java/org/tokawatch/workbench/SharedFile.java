package org.tokawatch.workbench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.LabelFile;

/** A file that several processes, perhaps of several users, take turns to replace. */
record SharedFile(Path path) {
  /** A file lock belongs to a whole process, so its threads must take turns at it. */
  private static final Object TURN = new Object();

  /** Tells one version from another, however coarse the clock of the disk, if they open unalike. */
  record Stamp(String opening, long size, long modified) {
    static final Stamp ABSENT = new Stamp("", 0, 0);

    boolean isEmpty() {
      return size == 0;
    }
  }

  interface Change {
    void make() throws IOException;
  }

  Stamp stamp() {
    try {
      return Files.exists(path)
          ? new Stamp(
              LabelFile.opening(path),
              Files.size(path),
              Files.getLastModifiedTime(path).to(TimeUnit.NANOSECONDS))
          : Stamp.ABSENT;
    } catch (IOException e) {
      throw BadInputException.cannot("read", path, e);
    }
  }

  /** Makes a change while no other workbench can. It refuses a file that may not be written. */
  void locked(Change change) {
    synchronized (TURN) {
      try {
        AtomicFile.requireWritable(path);
        if (Files.exists(path) && !Files.isWritable(path)) {
          throw new AccessDeniedException(path.toString());
        }
        try (FileChannel channel = openLock();
            var _ = channel.lock()) {
          change.make();
        }
      } catch (IOException e) {
        throw BadInputException.cannot("write", path, e);
      }
    }
  }

  /** The lock holds nothing, and is open to all, so that the file alone says who may edit. */
  private FileChannel openLock() throws IOException {
    Path lock = real().resolveSibling("." + real().getFileName() + ".lock");
    Files.createDirectories(lock.getParent());
    try {
      if (lock.toFile().createNewFile()) {
        lock.toFile().setWritable(true, false);
      }
      return FileChannel.open(lock, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw BadInputException.cannot("write", lock, e);
    }
  }

  /** A new name lasts through a power cut only once its folder is flushed too. */
  void flushFolder() throws IOException {
    try (FileChannel folder = FileChannel.open(real().getParent())) {
      folder.force(true);
    }
  }

  /** A name beside the file, with this ending, that is not taken. */
  Path spareName(String ending) {
    Path name = path.resolveSibling(path.getFileName() + "." + ending);
    for (int count = 2; Files.exists(name); count++) {
      name = path.resolveSibling(path.getFileName() + "." + count + "." + ending);
    }
    return name;
  }

  private Path real() throws IOException {
    return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
  }
}
