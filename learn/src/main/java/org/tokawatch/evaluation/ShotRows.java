package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/** Writes a table of shot, time and some results, holding only a few shots at a time. */
final class ShotRows {
  /** One shot's rows. */
  record Part(double[] times, List<TableWriter.Values> values) {}

  private ShotRows() {}

  /** The results are computed on any thread, and turned into rows on this one, in order. */
  static <T> void write(
      Shots shots,
      List<TableWriter.Column> results,
      Path file,
      Workers workers,
      Function<Shot, T> compute,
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
    Runnable counter = workers.progress().counter("predicting", shots.size());
    int batchSize = 16 * workers.threads();
    TableWriter.write(
        file,
        columns,
        writer -> {
          for (int from = 0; from < shots.size(); from += batchSize) {
            List<ShotId> batch =
                shots.ids().subList(from, Math.min(from + batchSize, shots.size()));
            Iterator<T> computed =
                workers
                    .reportingTo(Progress.SILENT)
                    .map("", batch, id -> compute.apply(shots.load(id)))
                    .iterator();
            for (ShotId id : batch) {
              Part part = rows.apply(id, computed.next());
              List<TableWriter.Values> values =
                  new ArrayList<>(List.of(_ -> id.number(), row -> part.times[row]));
              values.addAll(part.values);
              values.add(_ -> id.machine());
              writer.add(part.times.length, values.subList(0, columns.size()));
              counter.run();
            }
          }
        });
  }
}
