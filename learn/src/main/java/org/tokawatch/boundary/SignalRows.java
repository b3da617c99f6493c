package org.tokawatch.boundary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.threshold.Threshold;

/**
 * Some signals' values in each safe shot and just before each disruption, for the classic plots of
 * operational space.
 */
public record SignalRows(List<String> signals, List<float[]> safe, List<float[]> disruptive) {
  private static final int MOST_SHOTS = 1500;

  /** The axes of the Hugill plot, across and then up. */
  public static final List<String> HUGILL = List.of("murakami", "inverse_q95");

  /** Those of the beta-limit plot. */
  public static final List<String> BETA_LIMIT = List.of("normalized_current", "beta_t");

  /** Those of the two classic plots that the shots have the signals for. */
  public static List<SignalRows> classic(Training training, Shots shots) {
    int ticks = Math.ceilDiv(2000, Math.clamp(shots.size(), 1, MOST_SHOTS));
    return Stream.of(HUGILL, BETA_LIMIT)
        .flatMap(axes -> of(axes, training, shots, ticks).stream())
        .toList();
  }

  /**
   * Empty if the shots lack a signal. It takes so many ticks of each safe shot, and of a disruptive
   * one the last with the shortest warning.
   */
  public static Optional<SignalRows> of(
      List<String> signals, Training training, Shots shots, int ticksAShot) {
    if (!Catalogue.available(signals, shots.signalsWithValues()).equals(signals)) {
      return Optional.empty();
    }
    TrainingSet set =
        training
            .with(Threshold.defaults())
            .with(
                training
                    .options()
                    .with(
                        options -> {
                          options.signals = signals;
                          options.scaler = Scaler.NONE;
                        }))
            .prepare(shots);
    Shots some = set.shots().spread(MOST_SHOTS);
    Function<Predicate<Label>, Stream<List<float[]>>> rows =
        kind ->
            set
                .workers()
                .map(
                    "sampling signals",
                    some.where(kind).ids(),
                    id -> rows(set, some.load(id), ticksAShot))
                .stream();
    return Optional.of(
        new SignalRows(
            signals,
            rows.apply(Label::isSafe).flatMap(List::stream).toList(),
            rows.apply(Label::isDisruptive).flatMap(List::stream).toList()));
  }

  private static List<float[]> rows(TrainingSet set, Shot shot, int most) {
    List<float[]> rows = new ArrayList<>();
    ArmedTicks.visit(
        set.plan(),
        shot,
        (time, features) -> {
          double warning = shot.label().end() - time;
          if (shot.label().isSafe()
              || !(set.window().tooLate(warning) || set.window().tooEarly(warning))) {
            float[] row = features.get().clone();
            if (IntStream.range(0, row.length).noneMatch(i -> Float.isNaN(row[i]))) {
              rows.add(row);
            }
          }
        });
    return (shot.label().isSafe()
            ? Seeds.shuffled(rows, shot.id().number()).stream().limit(most)
            : rows.reversed().stream().limit(1))
        .toList();
  }
}
