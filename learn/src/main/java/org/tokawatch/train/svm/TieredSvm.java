package org.tokawatch.train.svm;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Series;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * An RBF machine's probabilities on three successive ticks, weighed by a linear machine (Croonen et
 * al., after Moreno et al., 2016). The second tier learns from outputs on shots that the first did
 * not see.
 *
 * @param secondC the cost of a row on the wrong side of the second tier's margin
 */
public record TieredSvm(Svm first, double secondC) implements Trainer {
  private static final int TICKS = 3;
  private static final int MOST_ROWS_A_CLASS = 8000;

  /** The first tier's decision values, the latest first, and how many ticks this one stands for. */
  private record Row(double[] decisions, boolean positive, int standsFor) {}

  public TieredSvm {
    BadInputException.requireRange("second_c", secondC, 1e-6, 1e4);
  }

  public static TieredSvm defaults() {
    return new TieredSvm(Svm.defaults(), 0.01);
  }

  @Override
  public String family() {
    return "tiered-svm";
  }

  @Override
  public FeatureSet features() {
    return first.features();
  }

  @Override
  public Model fit(TrainingSet set) {
    RbfSvm machine = first.fit(set.examples(first.maxRows()), set.workers());
    Shots half = set.shots().blockOfEachClass(0, 2);
    Shots rest = set.shots().without(half);
    List<Row> rows = Stream.concat(outOfFold(set, half, rest), outOfFold(set, rest, half)).toList();
    boolean[] positive = new boolean[rows.size()];
    IntStream.range(0, positive.length).forEach(row -> positive[row] = rows.get(row).positive);

    Platt sigmoid =
        Platt.fit(rows.stream().mapToDouble(row -> row.decisions[0]).toArray(), positive);
    double[][] probabilities =
        rows.stream()
            .map(
                row ->
                    Arrays.stream(row.decisions)
                        .map(
                            decision ->
                                Lanes.logistic(sigmoid.slope() * decision + sigmoid.intercept()))
                        .toArray())
            .toArray(double[][]::new);
    LinearSvm second = LinearSvm.fit(probabilities, positive, secondC);
    Platt last =
        Platt.fit(Arrays.stream(probabilities).mapToDouble(second::decision).toArray(), positive);
    float[] weights = new float[TICKS];
    IntStream.range(0, TICKS)
        .forEach(lag -> weights[lag] = (float) (last.slope() * second.weights()[lag]));
    double enrichment = thinning(rows, false) / thinning(rows, true);
    return new Tiered(
        machine.calibrated(sigmoid.slope(), sigmoid.intercept()),
        weights,
        last.slope() * second.bias() + last.intercept() - StrictMath.log(enrichment));
  }

  private static double thinning(List<Row> rows, boolean positive) {
    return rows.stream()
        .filter(row -> row.positive == positive)
        .mapToInt(Row::standsFor)
        .average()
        .orElse(1);
  }

  private Stream<Row> outOfFold(TrainingSet set, Shots fitted, Shots judged) {
    RbfSvm twin =
        first.fit(set.on(fitted, set.workers()).examples(first.maxRows() / 2), set.workers());
    List<Series> shots = set.on(judged, set.workers()).series();
    int[] every =
        IntStream.range(0, 2)
            .map(
                label ->
                    1
                        + (int)
                            (2
                                * shots.stream().mapToDouble(series -> series.weightOf(label)).sum()
                                / MOST_ROWS_A_CLASS))
            .toArray();
    return set
        .workers()
        .map("second tier", shots, series -> rows(twin.runner(), series, set.width(), every))
        .stream()
        .flatMap(List::stream);
  }

  private static List<Row> rows(RbfSvm.Decider decider, Series series, int width, int[] every) {
    return IntStream.range(0, series.ticks())
        .filter(
            tick ->
                series.weights()[tick] > 0
                    && (series.ticks() - 1 - tick) % every[series.labels()[tick]] == 0)
        .mapToObj(
            tick ->
                new Row(
                    IntStream.range(0, TICKS)
                        .mapToDouble(
                            lag ->
                                decider.decision(
                                    series.features(), Math.max(0, tick - lag) * width))
                        .toArray(),
                    series.labels()[tick] == 1,
                    every[series.labels()[tick]]))
        .toList();
  }

  @Override
  public Trainer forStates() {
    return new TieredSvm(first.forStates(), secondC);
  }
}
