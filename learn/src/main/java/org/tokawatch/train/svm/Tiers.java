package org.tokawatch.train.svm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.train.Examples;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Workers;

/**
 * Fits RBF machines to features at successive times, and a linear machine to their probabilities.
 * The second tier learns from twins of the first, each fitted on half of the shots and judging the
 * other.
 *
 * @param secondC the cost of a row on the wrong side of the second tier's margin
 * @param times how many outputs of the first tier are weighed
 * @param oneMachine whether one machine serves all those times, or each has its own
 * @param every see {@link Tiered}
 * @param spacing see {@link Tiered}
 */
public record Tiers(
    Svm first, double secondC, int times, boolean oneMachine, int every, int spacing) {
  private static final int MOST_ROWS_A_CLASS = 8000;

  /**
   * Machines of their own pass on their decision values, only gently bent. Calibrated, the surest
   * would all round to 1, and no threshold could part them.
   */
  private static final Platt GENTLE = new Platt(0.4, 0);

  /** Fits one RBF machine. */
  @FunctionalInterface
  public interface Machines {
    RbfSvm fit(Examples examples);
  }

  /** Both tiers, fitted on each half of the shots. */
  public record Twins(IntPredicate inFirstHalf, Tiered ofFirstHalf, Tiered ofSecondHalf) {
    /** The twin that was not fitted on the shot at this place in the list. */
    public Tiered judgeOf(int shot) {
      return inFirstHalf.test(shot) ? ofSecondHalf : ofFirstHalf;
    }
  }

  /** How many ticks back each time is. */
  public int[] lags() {
    return IntStream.range(0, times).map(time -> time * every * spacing).toArray();
  }

  Model fit(TrainingSet set) {
    List<Examples> lagged = set.lagged(first.maxRows(), lags());
    Machines machines = examples -> first.fit(examples, set.workers());
    Tiered twin = twins(lagged, machines, set.workers()).ofFirstHalf;
    List<Model> firsts =
        IntStream.range(0, twin.firsts().size())
            .<Model>mapToObj(
                time -> {
                  RbfSvm.Weights calibrated = ((RbfSvm) twin.firsts().get(time)).weights();
                  return machines
                      .fit(lagged.get(time))
                      .calibrated(calibrated.slope(), calibrated.intercept());
                })
            .toList();
    return new Tiered(firsts, every, spacing, twin.weights(), twin.bias());
  }

  /** From the same rows at each of the {@link #lags}. */
  public Twins twins(List<Examples> lagged, Machines machines, Workers workers) {
    Examples latest = lagged.getFirst();
    IntPredicate inFirst = latest.firstHalfOfShots();
    IntPredicate rowInFirst = row -> inFirst.test(latest.shots()[row]);
    List<IntPredicate> halves = List.of(rowInFirst, rowInFirst.negate());
    boolean divisible = halves.stream().allMatch(latest::hasBothClassesIn);
    List<List<RbfSvm>> twins =
        halves.stream()
            .map(
                half ->
                    lagged.stream()
                        .limit(oneMachine ? 1 : times)
                        .map(examples -> machines.fit(divisible ? examples.keep(half) : examples))
                        .toList())
            .toList();

    int[] thinning = {
      1 + (latest.rows() - latest.positives()) / MOST_ROWS_A_CLASS,
      1 + latest.positives() / MOST_ROWS_A_CLASS
    };
    int[] seen = new int[2];
    int[] judged =
        IntStream.range(0, latest.rows())
            .filter(
                row -> {
                  int kind = latest.positive()[row] ? 1 : 0;
                  return seen[kind]++ % thinning[kind] == 0;
                })
            .toArray();
    boolean[] positive = new boolean[judged.length];
    IntStream.range(0, judged.length).forEach(i -> positive[i] = latest.positive()[judged[i]]);

    double[][] probabilities = new double[judged.length][times];
    List<Platt> sigmoids = new ArrayList<>();
    for (int time = 0; time < times; time++) {
      int machine = oneMachine ? 0 : time;
      double[] decisions =
          Svm.decisions(
              twins.stream().map(twin -> twin.get(machine)).toList(),
              row -> rowInFirst.test(row) ? 1 : 0,
              lagged.get(time),
              judged,
              workers);
      if (machine == sigmoids.size()) {
        sigmoids.add(oneMachine ? Platt.fit(decisions, positive) : GENTLE);
      }
      for (int i = 0; i < judged.length; i++) {
        probabilities[i][time] = sigmoids.get(machine).probability(decisions[i]);
      }
    }

    LinearSvm second =
        times == 1
            ? new LinearSvm(new double[] {1}, 0)
            : LinearSvm.fit(probabilities, positive, secondC);
    Platt last =
        Platt.fit(Arrays.stream(probabilities).mapToDouble(second::decision).toArray(), positive);
    float[] weights = new float[times];
    IntStream.range(0, times)
        .forEach(time -> weights[time] = (float) (last.slope() * second.weights()[time]));
    double bias =
        last.slope() * second.bias()
            + last.intercept()
            - StrictMath.log(latest.enrichment() * thinning[0] / thinning[1]);
    List<Tiered> whole =
        twins.stream()
            .map(
                twin ->
                    new Tiered(
                        IntStream.range(0, twin.size())
                            .<Model>mapToObj(
                                i ->
                                    twin.get(i)
                                        .calibrated(
                                            sigmoids.get(i).slope(), sigmoids.get(i).intercept()))
                            .toList(),
                        every,
                        spacing,
                        weights,
                        bias))
            .toList();
    return new Twins(inFirst, whole.getFirst(), whole.getLast());
  }
}
