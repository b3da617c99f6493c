package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.TableWriter;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.ShotId;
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
    List<TableWriter.Column> columns =
        List.of(
            new TableWriter.Column(ScoreFile.SCORE, TableWriter.Type.FLOAT),
            new TableWriter.Column(ScoreFile.ALARM, TableWriter.Type.WHOLE));
    AtomicInteger alarms = new AtomicInteger();
    List<ShotId> unjudged = new ArrayList<>();
    ShotRows.write(
        shots.delayedAsIn(predictor.provenance().data().availability()),
        columns,
        file,
        workers,
        new Scorer.Playing(predictor),
        (id, trace) -> {
          int alarm = trace.firstAlarm(predictor.alarm().threshold());
          if (alarm < trace.times().length) {
            alarms.incrementAndGet();
          } else if (trace.faulted() || trace.firstAlarm(0) == alarm) {
            unjudged.add(id);
          }
          return new ShotRows.Part(
              trace.times(), List.of(row -> trace.scores()[row], row -> row < alarm ? 0L : 1L));
        });
    return new Tally(alarms.get(), unjudged);
  }
}
