package org.tokawatch.live;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.Cells;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.predictor.Status;
import org.tokawatch.predictor.Stored;
import org.tokawatch.predictor.Watcher;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Unit;

/**
 * Watches samples that come as lines of text, and answers each tick with a line. Whatever comes, it
 * goes on, and a sample that cannot be used is a fault. One thread feeds it, and another may call
 * {@link #checkSilence}.
 */
public final class Feed {
  /**
   * What has come so far. Absent counts silences and gaps in the clock, not the samples in them.
   */
  public record Counts(
      long samples, int shots, int alarms, long late, long repeated, long malformed, long absent) {}

  private static final int WARM_UP_SHOTS = 60;
  private static final int IGNORED = -1;
  private static final int SHOT = -2;
  private static final int TIME = -3;

  private final Stored stored;
  private final Consumer<String> out;
  private final Watcher watcher;
  private final float[] sample;
  private final String noScores;
  private int[] roles;
  private Unit[] units;
  private String shot = "";
  private String earlierShot = "";
  private double lastTime = Double.NaN;
  private long lastHeard = System.nanoTime();
  private Status status = Status.UNARMED;
  private long samples;
  private int shots;
  private int alarms;
  private long late;
  private long repeated;
  private long malformed;
  private long absent;

  /** Until a header says otherwise, a line is the shot, the time and the inputs in order. */
  public Feed(Stored stored, Consumer<String> out) {
    this.stored = stored;
    this.out = out;
    watcher = stored.watcher(this::tick);
    sample = new float[stored.inputs().size()];
    noScores = ",".repeat(stored.scoreNames().size());
    roles = IntStream.concat(IntStream.of(SHOT, TIME), IntStream.range(0, sample.length)).toArray();
    units = Collections.nCopies(roles.length, new Unit("", 0)).toArray(Unit[]::new);
  }

  /** Has Java compile the code that a feed runs, by running another on made-up shots. */
  public static void warmUp(Stored stored) {
    Feed twin = new Feed(stored, _ -> {});
    List<Shot.Rows> shots = Rehearsal.of(stored, 4);
    IntStream.range(0, WARM_UP_SHOTS)
        .forEach(
            number ->
                shots
                    .get(number % shots.size())
                    .play((time, sample) -> twin.accept(line(number, time, sample))));
  }

  /** A sample as a feed takes it by default. */
  public static String line(long shot, double time, float[] sample) {
    StringBuilder line = new StringBuilder().append(shot).append(',').append(time);
    for (float value : sample) {
      line.append(',').append(Float.isNaN(value) ? "" : Float.toString(value));
    }
    return line.toString();
  }

  /** The header of its answers. */
  public String heading() {
    return "shot,time,"
        + stored.scoreNames().stream().map(Cells::csv).collect(Collectors.joining(","))
        + ",status";
  }

  public synchronized Counts counts() {
    return new Counts(samples, shots, alarms, late, repeated, malformed, absent);
  }

  /**
   * Takes a sample, a header or the word reset. Only a first header that lacks an input is refused.
   */
  public synchronized void accept(String line) {
    if (line.isBlank()) {
      return;
    }
    String[] cells = line.split(",", -1);
    if (line.strip().equalsIgnoreCase("reset")) {
      reset();
    } else if (!takeSample(cells) && !takeHeader(cells)) {
      malformed++;
      fault();
    }
  }

  /** Reports a fault, once, if a plasma is being watched and no sample has come for so long. */
  public synchronized void checkSilence(Duration longest) {
    if (status == Status.QUIET && System.nanoTime() - lastHeard > longest.toNanos()) {
      absent++;
      fault();
    }
  }

  private void reset() {
    watcher.reset();
    lastTime = Double.NaN;
    status = Status.UNARMED;
  }

  private boolean takeHeader(String[] cells) {
    List<Heading> headings =
        Arrays.stream(cells)
            .map(cell -> ReadingRules.NONE.heading(cell.replaceAll("[\"\ufeff]", "")))
            .toList();
    List<String> names = headings.stream().map(Heading::name).toList();
    List<String> inputs = stored.plan().sampling().names();
    List<String> lacking = inputs.stream().filter(input -> !names.contains(input)).toList();
    if (names.contains(Heading.TIME) && !lacking.isEmpty() && samples == 0) {
      throw new BadInputException(
          "The header has no column for "
              + Text.some(lacking)
              + ", which the predictor needs. Add it.");
    }
    if (!names.contains(Heading.TIME) || !lacking.isEmpty()) {
      return false;
    }
    roles =
        names.stream()
            .mapToInt(
                name ->
                    name.equals(Heading.TIME)
                        ? TIME
                        : name.equals(Heading.SHOT) ? SHOT : inputs.indexOf(name))
            .toArray();
    units = headings.stream().map(Heading::unit).toArray(Unit[]::new);
    return true;
  }

  private boolean takeSample(String[] cells) {
    if (cells.length != roles.length) {
      return false;
    }
    double time = Double.NaN;
    String number = shot;
    for (int column = 0; column < cells.length; column++) {
      double value =
          roles[column] == IGNORED ? 0 : units[column].convert(Cells.number(cells[column].strip()));
      if (Double.isNaN(value) && (roles[column] < 0 || !Cells.isMissing(cells[column]))) {
        return false;
      }
      switch (roles[column]) {
        case IGNORED -> {}
        case SHOT -> number = Cells.text(value);
        case TIME -> time = value;
        default -> sample[roles[column]] = (float) value;
      }
    }
    if (Double.isFinite(time)) {
      take(number, time);
    }
    return Double.isFinite(time);
  }

  private void take(String number, double time) {
    samples++;
    // A straggler from the shot before must not wipe this one.
    boolean straggler = !number.equals(shot) && number.equals(earlierShot);
    if (!straggler && !number.equals(shot)) {
      earlierShot = shot;
      shot = number;
      reset();
    }
    if (straggler || time <= lastTime) {
      repeated += !straggler && time == lastTime ? 1 : 0;
      late += straggler || time < lastTime ? 1 : 0;
      fault();
      return;
    }
    shots += Double.isNaN(lastTime) ? 1 : 0;
    absent += time - lastTime > 1.5 * stored.plan().sampling().step() ? 1 : 0;
    lastTime = time;
    lastHeard = System.nanoTime();
    if (watcher.take(time, sample) == Status.FAULT && status != Status.FAULT) {
      fault();
    }
  }

  private void tick(double time, float[] scores, Status now) {
    alarms += now == Status.ALARM && status != Status.ALARM ? 1 : 0;
    status = now;
    StringBuilder line = new StringBuilder(shot).append(',').append(time);
    for (float score : scores) {
      line.append(',').append(Float.isNaN(score) ? "" : Float.toString(score));
    }
    out.accept(line.append(',').append(status).toString());
  }

  private void fault() {
    status = status == Status.ALARM ? status : Status.FAULT;
    out.accept(shot + "," + (Double.isNaN(lastTime) ? "" : lastTime) + noScores + "," + status);
  }
}
