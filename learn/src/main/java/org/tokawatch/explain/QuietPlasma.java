package org.tokawatch.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Statistic;
import org.tokawatch.model.Model;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;

/**
 * What a shot is compared with: signals that stay at their medians in training, with their usual
 * noise. It comes from the predictor alone, so a shot's explanation does not depend on the shots
 * that come with it.
 */
final class QuietPlasma {
  private static final int CANDIDATES = 64;
  private static final int BACKGROUNDS = 8;
  private static final Set<Statistic> NOISY =
      EnumSet.of(Statistic.SPREAD, Statistic.SPECTRAL_SPREAD, Statistic.SHARE_OF_PEAK);

  private final Stored stored;
  private final FeaturePlan alwaysArmed;
  private final int clock;
  private final float[] levels;
  private final float[] usual;

  QuietPlasma(Stored stored) {
    this.stored = stored;
    FeaturePlan plan = stored.plan();
    Sampling sampling = plan.sampling();
    alwaysArmed =
        new FeaturePlan(
            new Sampling(
                sampling.step(),
                sampling.longestGap(),
                sampling.inputs(),
                Optional.empty(),
                List.of(),
                sampling.fromFirstSample()),
            plan.derived(),
            plan.features(),
            plan.scaling(),
            plan.offline());
    if (stored.data().trainedOn().isEmpty()) {
      throw new BadInputException(
          "The predictor records no training shots, so there is no quiet plasma to compare with. Train it again.");
    }
    clock = sampling.names().indexOf(Input.TIME);
    levels = new float[sampling.inputs().size()];
    for (int input : IntStream.range(0, levels.length).toArray()) {
      levels[input] =
          (float) Quantiles.of(stored.data().trainedOn(), shot -> shot.median(input)).median();
    }
    usual = steady(levels);
  }

  /** The features of a few training shots held steady, from the half with the lower risk. */
  List<float[]> backgrounds() {
    List<Fingerprint> shots = stored.data().trainedOn();
    Model.Runner model = stored.model().runner();
    List<float[]> calmFirst =
        Explainer.spread(shots.size(), CANDIDATES)
            .mapToObj(shot -> steady(levelsOf(shots.get(shot))))
            .sorted(Comparator.comparingDouble(model::risk))
            .toList();
    return Explainer.spread(Math.ceilDiv(calmFirst.size(), 2), BACKGROUNDS)
        .mapToObj(calmFirst::get)
        .toList();
  }

  /**
   * Plays a shot with one input at its quiet value throughout, and stops at the given ticks. They
   * are those of the shot as it was, so that replacing the current does not change the arming.
   */
  void occlude(Shot.Rows rows, int input, double[] ticks, ArmedTicks.Visitor visitor) {
    float[][] columns = rows.columns().clone();
    columns[input] = constant(levels[input], rows.times().length);
    String name = alwaysArmed.sampling().names().get(input);
    // The stream takes the time from its own clock, so that input is replaced in the features.
    int[] replaced =
        (input == clock ? IntStream.range(0, usual.length) : unnatural())
            .filter(feature -> signalOf(feature).equals(name))
            .toArray();
    ArmedTicks.visit(
        alwaysArmed,
        new Shot.Rows(rows.times(), columns),
        (time, features) -> {
          if (Arrays.binarySearch(ticks, time) >= 0) {
            visitor.tick(time, () -> withUsual(replaced, features.get()));
          }
        });
  }

  /** The features whose value in a constant signal would be unlike any in training. */
  private IntStream unnatural() {
    List<Feature> planned = alwaysArmed.features();
    return IntStream.range(0, alwaysArmed.width())
        .filter(
            i ->
                NOISY.contains(planned.get(i % planned.size()).statistic())
                    && alwaysArmed.scaling().centres()[i % planned.size()] != 0);
  }

  private String signalOf(int feature) {
    return alwaysArmed.features().get(feature % alwaysArmed.features().size()).signal();
  }

  private float[] withUsual(int[] replaced, float[] features) {
    float[] changed = features.clone();
    for (int feature : replaced) {
      changed[feature] = usual[feature];
    }
    return changed;
  }

  private float[] levelsOf(Fingerprint shot) {
    float[] own = levels.clone();
    for (int input = 0; input < own.length; input++) {
      float median = shot.median(input);
      own[input] = Float.isNaN(median) ? own[input] : median;
    }
    return own;
  }

  /** The features in the middle of a constant shot that fills every window, in both directions. */
  private float[] steady(float[] sample) {
    int half = 2 + alwaysArmed.features().stream().mapToInt(Feature::ticks).max().orElse(0);
    Sampling sampling = alwaysArmed.sampling();
    long middle = clock < 0 ? half : Math.round(sample[clock] / sampling.step());
    double[] times =
        LongStream.rangeClosed(middle - half, middle + half)
            .mapToDouble(sampling::timeOf)
            .toArray();
    float[][] columns = new float[sample.length][];
    Arrays.setAll(columns, input -> constant(sample[input], times.length));
    float[] row = constant(Float.NaN, alwaysArmed.width());
    ArmedTicks.visit(
        alwaysArmed,
        new Shot.Rows(times, columns),
        (time, features) -> {
          if (Math.abs(time - times[half]) < sampling.step() / 2) {
            System.arraycopy(features.get(), 0, row, 0, row.length);
          }
        });
    unnatural().forEach(feature -> row[feature] = 0); // the centre of its scaling
    return row;
  }

  private static float[] constant(float value, int length) {
    float[] values = new float[length];
    Arrays.fill(values, value);
    return values;
  }
}
