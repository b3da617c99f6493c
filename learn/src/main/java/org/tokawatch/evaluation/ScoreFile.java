package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.label.Labelling;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/**
 * The table of scores that {@code predict} writes, and that any tool can write for {@code score}.
 */
public final class ScoreFile {
  private static final String SCORE = "score";
  private static final String ALARM = "alarm";

  private final Shots scores;
  private final Map<ShotId, ShotId> names;

  private ScoreFile(Shots scores, Map<ShotId, ShotId> names) {
    this.scores = scores;
    this.names = names;
  }

  /**
   * Reads the scores of the given shots. A trip that has no score may give just its alarm, 0 or 1.
   */
  public static ScoreFile read(Path file, Shots shots) {
    Shots scores = Shots.read(file);
    if (!scores.units().containsKey(SCORE) && !scores.units().containsKey(ALARM)) {
      throw new BadInputException(
          file
              + " has no 'score' column of numbers. It needs shot, time and score, or else alarm as 0 and 1.");
    }
    return new ScoreFile(scores, Labelling.match(scores.ids(), shots, file.toString()));
  }

  public boolean has(ShotId id) {
    return names.containsKey(id);
  }

  /** A shot that the file does not have was never armed. */
  public Scorer scorer(float threshold) {
    String column = scores.units().containsKey(SCORE) ? SCORE : ALARM;
    return new Scorer(shot -> trace(shot.id(), column), threshold);
  }

  private Trace trace(ShotId id, String column) {
    return Optional.ofNullable(names.get(id))
        .flatMap(name -> scores.load(name).signal(column))
        .map(signal -> new Trace(signal.times(), signal.values(), false))
        .orElse(Trace.EMPTY);
  }

  /** A threshold that gives the very alarms in the file's alarm column, if there is one of each. */
  public Optional<Float> ownThreshold() {
    if (!scores.units().containsKey(ALARM)) {
      return Optional.empty();
    }
    if (!scores.units().containsKey(SCORE)) {
      return Optional.of(0.5f);
    }
    float highestQuiet = -Float.MAX_VALUE;
    float lowestAlarm = Float.MAX_VALUE;
    for (ShotId name : scores.ids()) {
      Shot.Rows rows = scores.load(name).rows(List.of(SCORE, ALARM));
      float[] values = rows.columns()[0];
      int first = new Trace(rows.times(), rows.columns()[1], false).firstAlarm(0.5f);
      for (int row = 0; row < first; row++) {
        highestQuiet = values[row] > highestQuiet ? values[row] : highestQuiet;
      }
      lowestAlarm = first < values.length ? Math.min(lowestAlarm, values[first]) : lowestAlarm;
    }
    if (!(highestQuiet < lowestAlarm)) {
      throw new BadInputException(
          scores.name()
              + ": no threshold on 'score' gives the 'alarm' column. Remove one of the two columns, or give a threshold.");
    }
    return Optional.of(lowestAlarm == Float.MAX_VALUE ? Math.nextUp(highestQuiet) : lowestAlarm);
  }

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
                new TableWriter.Column(SCORE, TableWriter.Type.FLOAT),
                new TableWriter.Column(ALARM, TableWriter.Type.WHOLE)));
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
