package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/** Writes the table of scores and alarms that {@code predict} gives. */
public final class Predictions {
  private Predictions() {}

  /**
   * What became of the shots that were scored.
   *
   * @param unjudged those with no alarm in which the predictor faulted or was never armed
   */
  public record Tally(int alarms, List<ShotId> unjudged) {}

  /** Writes a row for each tick of each shot. */
  public static Tally write(Predictor predictor, Shots shots, Path file, Workers workers) {
    Compatibility.check(predictor, shots);
    boolean manyMachines = shots.ids().stream().map(ShotId::machine).distinct().count() > 1;
    List<TableWriter.Column> columns =
        new ArrayList<>(
            List.of(
                new TableWriter.Column(Heading.SHOT, TableWriter.Type.WHOLE),
                new TableWriter.Column(Heading.TIME, TableWriter.Type.DOUBLE),
                new TableWriter.Column(ScoreFile.SCORE, TableWriter.Type.FLOAT),
                new TableWriter.Column(ScoreFile.ALARM, TableWriter.Type.WHOLE)));
    if (manyMachines) {
      columns.add(new TableWriter.Column(Heading.MACHINE, TableWriter.Type.TEXT));
    }
    AtomicInteger alarms = new AtomicInteger();
    List<ShotId> unjudged = new ArrayList<>();
    Runnable counter = workers.progress().counter("predicting", shots.size());
    Workers quiet = workers.reportingTo(Progress.SILENT);
    TableWriter.write(
        file,
        columns,
        writer -> {
          int batchSize = 16 * workers.threads();
          for (int from = 0; from < shots.size(); from += batchSize) {
            List<ShotId> batch =
                shots.ids().subList(from, Math.min(from + batchSize, shots.size()));
            Iterator<Trace> traces =
                quiet.map("", batch, id -> Trace.of(predictor, shots.load(id))).iterator();
            for (ShotId id : batch) {
              Trace trace = traces.next();
              int alarm = trace.firstAlarm(predictor.alarm().threshold());
              List<TableWriter.Values> values =
                  List.of(
                      _ -> id.number(),
                      row -> trace.times()[row],
                      row -> trace.scores()[row],
                      row -> row < alarm ? 0L : 1L,
                      _ -> id.machine());
              writer.add(trace.times().length, values.subList(0, columns.size()));
              if (alarm < trace.times().length) {
                alarms.incrementAndGet();
              } else if (trace.faulted() || trace.firstAlarm(0) == alarm) {
                unjudged.add(id);
              }
              counter.run();
            }
          }
        });
    return new Tally(alarms.get(), unjudged);
  }
}
