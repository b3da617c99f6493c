package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Job;

/**
 * The table of scores that {@code predict} writes, and that any tool can write for {@code score}.
 */
public final class ScoreFile {
  static final String SCORE = "score";
  static final String ALARM = "alarm";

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
    ScoreFile read = new ScoreFile(scores, Map.of()).matching(shots);
    if (read.names.isEmpty()) {
      throw Labelling.noneOf(shots, file);
    }
    double stretch =
        Quantiles.of(
                shots.keep(read::has).spread(20).ids(),
                id ->
                    reach(scores.load(Objects.requireNonNull(read.names.get(id))))
                        / reach(shots.load(id)))
            .median();
    if (stretch > Compatibility.SUSPECT_FACTOR) {
      throw new BadInputException(
          file
              + " has times far beyond the ends of the shots. If they are not seconds, state their unit in the header, as in 'time [ms]'.");
    }
    return read;
  }

  private static double reach(Shot shot) {
    return Arrays.stream(shot.times()).map(Math::abs).max().orElse(0);
  }

  /** The same file, as the scores of other shots. */
  public ScoreFile matching(Shots shots) {
    return new ScoreFile(scores, Labelling.match(scores.ids(), shots, scores.name()));
  }

  public boolean has(ShotId id) {
    return names.containsKey(id);
  }

  /** A shot that the file does not have was never armed. */
  public Scorer scorer(float threshold) {
    String column = scores.units().containsKey(SCORE) ? SCORE : ALARM;
    return new Scorer(new Lookup(scores, names, column), threshold);
  }

  private record Lookup(Shots scores, Map<ShotId, ShotId> names, String column)
      implements Job<Shot, Trace> {
    @Override
    public Trace run(Shot shot) {
      return Optional.ofNullable(names.get(shot.id()))
          .flatMap(name -> scores.load(name).signal(column))
          .map(signal -> new Trace(signal.times(), signal.values(), false))
          .orElse(Trace.EMPTY);
    }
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
}
