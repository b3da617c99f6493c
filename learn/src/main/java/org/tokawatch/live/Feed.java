package org.tokawatch.live;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.feature.Sampling;
import org.tokawatch.format.Cells;
import org.tokawatch.predictor.Status;
import org.tokawatch.predictor.Stored;
import org.tokawatch.predictor.Watcher;
import org.tokawatch.shot.Shot;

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
      long samples,
      int shots,
      int alarms,
      long late,
      long repeated,
      long malformed,
      long absent,
      long lostSignals) {}

  private static final int WARM_UP_SHOTS = 60;

  private final Stored stored;
  private final Consumer<String> out;
  private final Consumer<String> remarks;
  private final LostInputs lost;
  private final Watcher watcher;

  private final String noScores;

  /** Null after a header that was refused: the columns are then unknown. */
  private @Nullable FeedColumns columns;

  /** A sample that breaks the sequence, and waits for the next one to bear it out. */
  private FeedColumns.@Nullable Sample doubted;

  private String shot = "";
  private double lastTime = Double.NaN;
  private double interval = Double.NaN;
  private boolean scored;
  private long lastHeard = System.nanoTime();
  private Status status = Status.UNARMED;
  private long samples;
  private int shots;
  private int alarms;
  private long late;
  private long repeated;
  private long malformed;
  private long absent;

  /**
   * Until a header says otherwise, a line is the shot, the time and the inputs in order. Remarks
   * are for people.
   */
  public Feed(Stored stored, Consumer<String> out, Consumer<String> remarks) {
    this.remarks = remarks;
    lost = new LostInputs(stored.inputs(), remarks);
    this.stored = stored;
    this.out = out;
    watcher = stored.watcher(this::tick);

    noScores = ",".repeat(stored.scoreNames().size());
    columns = FeedColumns.inOrder(stored.inputs().size());
  }

  /** Has Java compile the code that a feed runs, by running another on made-up shots. */
  public static void warmUp(Stored stored) {
    Feed twin = new Feed(stored, _ -> {}, _ -> {});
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
    return cells(Long.toString(shot), time, sample).toString();
  }

  /** A missing value is an empty cell. */
  private static StringBuilder cells(String shot, double time, float[] values) {
    StringBuilder line = new StringBuilder(shot).append(',').append(time);
    for (float value : values) {
      line.append(',').append(Float.isNaN(value) ? "" : Float.toString(value));
    }
    return line;
  }

  /** The header of its answers. */
  public String heading() {
    return "shot,time,"
        + stored.scoreNames().stream().map(Cells::csv).collect(Collectors.joining(","))
        + ",status";
  }

  public synchronized Counts counts() {
    return new Counts(samples, shots, alarms, late, repeated, malformed, absent, lost.count());
  }

  /** Takes a sample, a header or the word reset. Only a bad header before any sample is refused. */
  public synchronized void accept(String line) {
    if (line.isBlank()) {
      return;
    }
    String[] cells = line.split(",", -1);
    Optional<FeedColumns.Sample> sample = columns == null ? Optional.empty() : columns.read(cells);
    if (sample.isPresent() && sampling().reaches(sample.get().time())) {
      receive(sample.get());
    } else if (line.strip().equalsIgnoreCase("reset")) {
      doubted = null;
      reset();
    } else if (!takeHeader(cells)) {
      if (malformed++ == 0) {
        remarks.accept(
            "This line is malformed, and later ones are only counted: '%s'. A sample has a number or nothing for each column, between commas."
                .formatted(
                    line.substring(0, Math.min(60, line.length())).replaceAll("\\p{Cc}", "?")));
      }
      fault();
    }
  }

  /** Reports a fault, once, if a plasma is being watched and no sample has come for so long. */
  public synchronized void checkSilence(Duration longest) {
    if (System.nanoTime() - lastHeard > longest.toNanos()) {
      cutOff();
    }
  }

  /** Reports a fault if a plasma is being watched, as its samples have stopped. */
  public synchronized void cutOff() {
    if (status == Status.QUIET) {
      absent++;
      fault();
    }
  }

  private Sampling sampling() {
    return stored.plan().sampling();
  }

  private void reset() {
    if (!scored && !Double.isNaN(lastTime)) {
      remarks.accept(
          "Shot "
              + shot
              + " was never armed, so nothing watched it. If it had a plasma, check the order and units of the columns.");
    }
    scored = false;
    interval = Double.NaN;
    lost.reset();
    watcher.reset();
    lastTime = Double.NaN;
    status = Status.UNARMED;
  }

  private boolean takeHeader(String[] cells) {
    if (!FeedColumns.isHeader(cells, stored.inputs())) {
      return false;
    }
    try {
      columns = FeedColumns.of(cells, stored.inputs());
    } catch (BadInputException e) {
      if (samples == 0) {
        throw e;
      }
      remarks.accept(String.valueOf(e.getMessage()));
      columns = null;
    }
    return columns != null;
  }

  /**
   * One stray shot number or time must not wipe the alarm, nor make the good samples after it late.
   */
  private void receive(FeedColumns.Sample sample) {
    samples++;
    lastHeard = System.nanoTime();
    if (doubted != null) {
      if (sample.shot().equals(doubted.shot()) && sample.time() >= doubted.time()) {
        take(doubted);
      } else if (!doubted.shot().equals(shot)) {
        late++;
        fault();
      }
      doubted = null;
    }
    if (!Double.isNaN(lastTime) && !sample.shot().equals(shot)) {
      doubted = sample;
      return;
    }
    double ticks = (sample.time() - lastTime) / sampling().step();
    absent += ticks > 1.5 ? 1 : 0;
    boolean tooLong = ticks > sampling().longestGap();
    if (tooLong || (ticks > 1.5 && sample.time() - lastTime > 4 * interval)) {
      doubted = sample;
      if (tooLong && status == Status.QUIET) {
        fault();
      }
    } else {
      take(sample);
    }
  }

  private void take(FeedColumns.Sample sample) {
    if (!sample.shot().equals(shot)) {
      reset();
      shot = sample.shot();
    }
    if (sample.time() <= lastTime) {
      repeated += sample.time() == lastTime ? 1 : 0;
      late += sample.time() < lastTime ? 1 : 0;
      fault();
      return;
    }
    shots += Double.isNaN(lastTime) ? 1 : 0;
    interval = sample.time() - lastTime;
    lastTime = sample.time();
    lost.take(sample, status == Status.QUIET);
    if (watcher.take(lastTime, sample.values()) == Status.FAULT && status != Status.FAULT) {
      fault();
    }
  }

  private void tick(double time, float[] scores, Status now) {
    alarms += now == Status.ALARM && status != Status.ALARM ? 1 : 0;
    status = now;
    scored |= !Float.isNaN(scores[0]);
    out.accept(cells(shot, time, scores).append(',').append(status).toString());
  }

  private void fault() {
    status = status == Status.ALARM ? status : Status.FAULT;
    out.accept(shot + "," + (Double.isNaN(lastTime) ? "" : lastTime) + noScores + "," + status);
  }
}
