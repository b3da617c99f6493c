package org.tokawatch.evaluation;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.predictor.StateTest;

/**
 * How a classifier did on some shots. Rows of one shot are not independent, so intervals come from
 * resampling whole shots.
 */
public final class StateCard {
  private static final int RESAMPLES = 400;

  /** A figure with its 95% interval, which takes at least two shots. */
  public record Estimate(double value, double low, double high) {}

  private final int classes;
  private final List<StateTest.Result> shots;
  private final StateMatrix matrix;
  private final List<StateMatrix> resampled;

  public StateCard(int classes, List<StateTest.Result> shots) {
    this(classes, shots, StateTest.Result::confusion);
  }

  /** Every card on the same number of shots draws the same ones, so differences are paired. */
  private StateCard(
      int classes, List<StateTest.Result> shots, Function<StateTest.Result, List<Integer>> rows) {
    this.classes = classes;
    this.shots = shots;
    matrix = StateMatrix.sum(classes, shots.stream().map(rows));
    resampled =
        IntStream.range(0, shots.size() < 2 ? 0 : RESAMPLES)
            .mapToObj(
                draw ->
                    StateMatrix.sum(
                        classes,
                        Seeds.random(0, draw)
                            .ints(shots.size(), 0, shots.size())
                            .mapToObj(shots::get)
                            .map(rows)))
            .toList();
  }

  /** For a forecast, the rows whose state changes within the horizon. */
  public StateCard whereItChanges() {
    return new StateCard(classes, shots, StateTest.Result::changed);
  }

  public StateMatrix matrix() {
    return matrix;
  }

  public Estimate estimate(ToDoubleFunction<StateMatrix> figure) {
    return estimate(
        figure.applyAsDouble(matrix), draw -> figure.applyAsDouble(resampled.get(draw)));
  }

  /** This card's kappa less another's on the same shots. */
  public Estimate leadOver(StateCard other) {
    return estimate(
        matrix.kappa() - other.matrix.kappa(),
        draw -> resampled.get(draw).kappa() - other.resampled.get(draw).kappa());
  }

  private Estimate estimate(double value, IntToDoubleFunction inDraw) {
    Quantiles draws =
        Quantiles.of(IntStream.range(0, resampled.size()).mapToDouble(inDraw).toArray());
    return new Estimate(value, draws.at(0.025), draws.at(0.975));
  }

  private List<StateTest.Transition> transitions() {
    return shots.stream().flatMap(shot -> shot.transitions().stream()).toList();
  }

  /** The true changes of state that were predicted nearby. */
  public Rate transitionsFound() {
    return new Rate(timingErrors().count(), transitions().size());
  }

  /** How far off in time those were, early or late. */
  public Quantiles timingErrors() {
    return Quantiles.of(transitions(), transition -> Math.abs(transition.error()));
  }

  /** The losses of a state that were warned of before they came. */
  public Rate lossesWarned(int state) {
    return new Rate(
        leads(state).count(),
        (int) transitions().stream().filter(transition -> transition.from() == state).count());
  }

  /** How long before. */
  public Quantiles leads(int state) {
    return Quantiles.of(
        transitions(),
        transition ->
            transition.from() == state && transition.lead() > 0 ? transition.lead() : Double.NaN);
  }

  /**
   * The share of the rows at which a state is kept through the horizon, but its loss is forecast.
   */
  public double needlessWarnings(int state) {
    StateMatrix changed = StateMatrix.sum(classes, shots.stream().map(StateTest.Result::changed));
    return 1
        - (matrix.count(state, state) - changed.count(state, state))
            / (matrix.actual(state) - changed.actual(state));
  }
}
