package org.tokawatch.evolve;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.Examples;
import org.tokawatch.train.Timing;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.svm.Tiers;
import org.tokawatch.work.Workers;

/**
 * Features that are computed once, so that many models can be tried on choices among them. A model
 * is fitted on each half of the shots, and validated on whole shots of the other half.
 *
 * @param safeShotsWorth how many safe shots each that validates stands for
 */
public record FeatureBank(
    List<Examples> lagged,
    List<Replay> replays,
    double safeShotsWorth,
    WarningWindow window,
    double falseAlarms) {
  /** The rows that the two halves of a model are fitted on, together. */
  public static final int ROWS = 3000;

  /** Beyond about this many rows to replay, only some shots of each class validate. */
  private static final int MOST_REPLAYED = 200_000;

  private static final int BUDGETS = 4;

  /** A shot's features at the ticks on which a model runs, up to its end. */
  public record Replay(int place, Label label, double[] times, float[] features) {}

  /** For models whose lags are the first of these tiers'. */
  public static FeatureBank of(TrainingSet set, Tiers longest) {
    Shots shots = set.shots();
    List<Examples> lagged = condensed(set.lagged(8 * ROWS, longest.lags()), set.workers());
    double rowsAShot =
        Timing.of(shots, set.workers()).duration()
            / (set.plan().sampling().step() * longest.every());
    int room = (int) Math.max(80, MOST_REPLAYED / rowsAShot);
    Shots allSafe = shots.where(Label::isSafe);
    Shots allDisruptive = shots.where(Label::isDisruptive);
    Shots disruptive = allDisruptive.spread(Math.max(room / 2, room - allSafe.size()));
    Shots safe = allSafe.spread(room - disruptive.size());
    double safeShotsWorth =
        allSafe.size()
            / (double) Math.max(1, safe.size())
            * disruptive.size()
            / allDisruptive.size();
    List<Replay> replays =
        set.workers()
            .map(
                "computing features",
                Stream.concat(disruptive.ids().stream(), safe.ids().stream()).toList(),
                id -> replay(set, id, longest.every()));
    return new FeatureBank(lagged, replays, safeShotsWorth, set.window(), set.falseAlarms());
  }

  /**
   * A small even sample would miss the rare safe ticks that look like precursors. So a third of the
   * rows are those that a first machine finds most alike, a third are other negatives, and a third
   * positives.
   */
  private static List<Examples> condensed(List<Examples> lagged, Workers workers) {
    Examples all = lagged.getFirst();
    int[] counts = {all.rows() - all.positives(), all.positives()};
    int[] seen = new int[2];
    BitSet kept = new BitSet();
    for (int row = 0; row < all.rows(); row++) {
      int kind = all.positive()[row] ? 1 : 0;
      kept.set(row, (long) seen[kind]++ * (ROWS / 3) % counts[kind] < ROWS / 3);
    }
    RbfSvm.Decider first = new Svm(1, 0, 1, ROWS).fit(all.keep(kept::get), workers).runner();
    double[] decisions =
        IntStream.range(0, all.rows())
            .mapToDouble(row -> first.decision(all.features(), row * all.width()))
            .toArray();
    IntStream.range(0, all.rows())
        .filter(row -> !all.positive()[row])
        .boxed()
        .sorted(Comparator.comparingDouble(row -> -decisions[row]))
        .limit(Math.min(ROWS / 3, counts[0] / 20))
        .forEach(kept::set);
    return lagged.stream().map(examples -> examples.keep(kept::get)).toList();
  }

  private static Replay replay(TrainingSet set, ShotId id, int every) {
    Shot shot = set.shots().load(id);
    DoubleStream.Builder times = DoubleStream.builder();
    List<float[]> rows = new ArrayList<>();
    AtomicInteger ticks = new AtomicInteger();
    ArmedTicks.visit(
        set.plan(),
        shot,
        (time, features) -> {
          if (ticks.getAndIncrement() % every == 0
              && time <= shot.label().end() + WarningWindow.SLACK) {
            times.add(time);
            rows.add(features.get().clone());
          }
        });
    FloatBuffer features = FloatBuffer.allocate(rows.size() * set.width());
    rows.forEach(features::put);
    return new Replay(
        Collections.binarySearch(set.shots().ids(), id),
        shot.label(),
        times.build().toArray(),
        features.array());
  }

  /** How many shots each model is validated on. */
  int validationShots() {
    return replays.size();
  }

  /**
   * The share of the possible points that is earned at the best threshold within the false-alarm
   * budget. That rests on a few safe shots, so it is averaged with the same within some multiples
   * of the budget.
   */
  public double fitness(int[] columns, Tiers tiers, Points points) {

    return fitness(
        columns,
        tiers,
        points,
        examples -> tiers.first().fit(examples, Workers.ONE),
        Tiered::runner);
  }

  /** The same, with other code to fit the machines and to run them. */
  public double fitness(
      int[] columns,
      Tiers tiers,
      Points points,
      Tiers.Machines machines,
      Function<Tiered, Model.Runner> runners) {
    Tiers.Twins twins =
        tiers.twins(
            lagged.stream()
                .limit(tiers.times())
                .map(examples -> examples.columns(columns))
                .toList(),
            machines,
            Workers.ONE);
    IdentityHashMap<Tiered, Model.Runner> made = new IdentityHashMap<>();
    List<Response> responses = new ArrayList<>();
    for (Replay replay : replays) {
      // The replays hold only the ticks on which it runs.
      Model.Runner runner =
          made.computeIfAbsent(
              twins.judgeOf(replay.place),
              twin ->
                  runners.apply(
                      new Tiered(twin.firsts(), 1, twin.spacing(), twin.weights(), twin.bias())));
      responses.add(play(replay, columns, runner).response(replay.label, window, 2));
    }
    Sweep sweep = Sweep.of(replays.stream().map(Replay::label).toList(), responses);
    return fitness(sweep, points.withSafeShotsWorth(safeShotsWorth), falseAlarms);
  }

  static double fitness(Sweep sweep, Points points, double falseAlarms) {
    return IntStream.rangeClosed(1, BUDGETS)
        .mapToDouble(times -> sweep.bestShareOf(points, times * falseAlarms))
        .average()
        .orElseThrow();
  }

  private Trace play(Replay replay, int[] columns, Model.Runner runner) {
    float[] row = new float[columns.length];
    float[] risks = new float[replay.times.length];
    int width = lagged.getFirst().width();
    runner.reset();
    for (int tick = 0; tick < risks.length; tick++) {
      for (int i = 0; i < row.length; i++) {
        row[i] = replay.features[tick * width + columns[i]];
      }
      risks[tick] = runner.risk(row);
    }
    return new Trace(replay.times, risks, false);
  }
}
