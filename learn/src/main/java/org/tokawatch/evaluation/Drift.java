package org.tokawatch.evaluation;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.base.Correlation;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Input;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.work.Workers;

/**
 * How far each input of a predictor has moved since training. A shot counts once, by the input's
 * median while the predictor was armed.
 *
 * @param inputs the drifted ones first, and then by how far they have moved
 */
public record Drift(List<Movement> inputs) {
  /** With fewer shots on either side, nothing is said to have drifted. */
  public static final int FEWEST_SHOTS = 20;

  /** Far enough out to allow for trying some dozens of inputs, each on three spans of shots. */
  private static final double STANDARD_ERRORS = 4;

  /** Many shots make a slight move certain, so a drift must also be this far from an even rank. */
  private static final double SMALLEST_RANK_CHANGE = 0.2;

  /** An input that was constant in training has not drifted when it is rounded otherwise. */
  private static final double SMALLEST_RELATIVE_CHANGE = 0.01;

  /** The share of the shots from which an input must newly be absent. */
  private static final double SMALLEST_LOSS = 0.25;

  /** How many neighbours of a shot may be near repeats of it. */
  private static final int NEIGHBOURS = 12;

  /**
   * One input, in the latest test shots: all of them, or the half or quarter that shows a drift.
   *
   * @param before its median over the training shots
   * @param now its median over these shots
   * @param rank the chance that it is higher in one of these shots than in a training shot
   * @param absentBefore the training shots that have no value of it
   * @param rankByBlock the rank in each of the {@link Blocks} of all the test shots
   */
  public record Movement(
      String signal,
      String unit,
      int shots,
      double before,
      double now,
      double rank,
      Rate absentBefore,
      Rate absent,
      boolean shifted,
      boolean lost,
      List<Double> rankByBlock) {
    @JsonProperty
    public boolean drifted() {
      return shifted || lost;
    }

    private double distance() {
      return Double.isNaN(rank) ? 0 : Math.abs(rank - 0.5);
    }
  }

  /** Empty when the predictor's file does not record its inputs' medians. */
  public static Optional<Drift> of(Predictor predictor, Shots shots, Workers workers) {
    List<Input> inputs = predictor.inputs();
    List<Fingerprint> training = predictor.data().trainedOn();
    if (training.isEmpty()
        || training.stream().anyMatch(print -> print.medians().size() != inputs.size())) {
      return Optional.empty();
    }
    List<Fingerprint> later = Fingerprints.of(predictor.plan().sampling(), shots, workers);
    List<Movement> movements =
        IntStream.range(0, inputs.size())
            .filter(i -> Compatibility.isMeasured(inputs.get(i)))
            .mapToObj(i -> movement(inputs.get(i), medians(training, i), medians(later, i)))
            .sorted(
                Comparator.comparing(Movement::drifted)
                    .thenComparingDouble(Movement::distance)
                    .reversed())
            .toList();
    return movements.isEmpty() ? Optional.empty() : Optional.of(new Drift(movements));
  }

  public List<Movement> drifted() {
    return inputs.stream().filter(Movement::drifted).toList();
  }

  private static List<Double> medians(List<Fingerprint> shots, int input) {
    return shots.stream().map(print -> (double) print.median(input)).toList();
  }

  /** A drift that began lately is lost among all the shots, so the latest are tried alone too. */
  static Movement movement(Input input, List<Double> training, List<Double> later) {
    Reference reference = new Reference(training);
    List<Double> rankByBlock =
        Blocks.of(later).stream().map(block -> reference.ranks(block).mean()).toList();
    List<Movement> spans =
        IntStream.of(1, 2, 4)
            .mapToObj(part -> later.subList(later.size() - later.size() / part, later.size()))
            .map(span -> reference.compare(input, span, rankByBlock))
            .toList();
    return spans.stream()
        .filter(Movement::drifted)
        .max(Comparator.comparingDouble(span -> span.distance() * Math.sqrt(span.shots)))
        .orElse(spans.getFirst());
  }

  /** An input's medians in the training shots. */
  private static final class Reference {
    private final double[] values; // sorted
    private final Rate absent;
    private final double repetition;

    Reference(List<Double> training) {
      double[] inOrder =
          training.stream().mapToDouble(v -> v).filter(v -> !Double.isNaN(v)).toArray();
      values = Arrays.stream(inOrder).sorted().toArray();
      absent = new Rate(training.size() - values.length, training.size());
      repetition = repetition(Arrays.stream(inOrder).map(this::rank).toArray());
    }

    /** How many consecutive shots are worth one independent shot, from their autocorrelation. */
    private static double repetition(double[] ranks) {
      double shots = 1;
      for (int lag = 1; lag <= Math.min(NEIGHBOURS, ranks.length / 4); lag++) {
        Correlation correlation = new Correlation();
        for (int shot = lag; shot < ranks.length; shot++) {
          correlation.add(ranks[shot - lag], ranks[shot]);
        }
        if (!(correlation.value() > 0)) {
          break;
        }
        shots += 2 * correlation.value();
      }
      return shots;
    }

    /** The share of the training shots that are below the value, with half of those at it. */
    private double rank(double value) {
      return Double.isNaN(value)
          ? Double.NaN
          : (below(value) + below(Math.nextUp(value))) / 2.0 / values.length;
    }

    private int below(double value) {
      int low = 0;
      for (int high = values.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (values[middle] < value) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    Quantiles ranks(List<Double> shots) {
      return Quantiles.of(shots, this::rank);
    }

    /** The test of Mann and Whitney, with its variance widened for near repeats. */
    Movement compare(Input input, List<Double> shots, List<Double> rankByBlock) {
      Quantiles present = Quantiles.of(shots, value -> value);
      double before = Quantiles.of(values).median();
      double rank = ranks(shots).mean();
      double error = Math.sqrt(repetition * (1.0 / values.length + 1.0 / present.count()) / 12);
      boolean shifted =
          Math.min(values.length, present.count()) >= FEWEST_SHOTS
              && Math.abs(rank - 0.5) >= Math.max(SMALLEST_RANK_CHANGE, STANDARD_ERRORS * error)
              && Math.abs(present.median() - before) > SMALLEST_RELATIVE_CHANGE * Math.abs(before);
      Rate absentNow = new Rate(shots.size() - present.count(), shots.size());
      boolean lost =
          Math.min(absent.total(), shots.size()) >= FEWEST_SHOTS
              && absentNow.low() > absent.high() + SMALLEST_LOSS;
      return new Movement(
          input.name(),
          input.unit(),
          shots.size(),
          before,
          present.median(),
          rank,
          absent,
          absentNow,
          shifted,
          lost,
          rankByBlock);
    }
  }
}
