package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/** Writes a table of shot, time and some results, holding only a few shots at a time. */
final class ShotRows {
  /** One shot's rows. */
  record Part(double[] times, List<TableWriter.Values> values) {}

  private ShotRows() {}

  /** The results are computed anywhere, and turned into rows on this thread, in order. */
  static <T> void write(
      Shots shots,
      List<TableWriter.Column> results,
      Path file,
      Workers workers,
      Job<Shot, T> compute,
      BiFunction<ShotId, T, Part> rows) {
    List<TableWriter.Column> columns =
        new ArrayList<>(
            List.of(
                new TableWriter.Column(Heading.SHOT, TableWriter.Type.WHOLE),
                new TableWriter.Column(Heading.TIME, TableWriter.Type.DOUBLE)));
    columns.addAll(results);
    if (shots.spansMachines()) {
      columns.add(new TableWriter.Column(Heading.MACHINE, TableWriter.Type.TEXT));
    }
    TableWriter.write(
        file,
        columns,
        writer -> {
          Iterator<T> computed = workers.spread("predicting", shots, compute);
          for (ShotId id : shots.ids()) {
            Part part = rows.apply(id, computed.next());
            List<TableWriter.Values> values =
                new ArrayList<>(List.of(_ -> id.number(), row -> part.times[row]));
            values.addAll(part.values);
            values.add(_ -> id.machine());
            writer.add(part.times.length, values.subList(0, columns.size()));
          }
        });
  }
}
