package org.tokawatch.work;

import java.nio.file.Path;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.ShotTable;
import org.tokawatch.shot.Shot;

/** Writes shots as one table, while the workers load the next ones. */
public final class Conversion {
  private record Loading() implements Job<Shot, Shot> {
    @Override
    public Shot run(Shot shot) {
      return shot;
    }

    @Override
    public Load load() {
      return Load.SHOT;
    }
  }

  private Conversion() {}

  /** The same file as {@link Shots#write} makes. */
  public static void write(Shots shots, Path file, Workers workers) {
    Shots recorded = shots.undelayed();
    ShotTable.write(recorded, workers.spread("writing shots", recorded, new Loading()), file);
  }
}
