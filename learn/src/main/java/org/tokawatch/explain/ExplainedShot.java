package org.tokawatch.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * What moved a model through one shot.
 *
 * @param alarm the time of the first alarm; NaN for none, and for one after the disruption
 * @param signals the model's inputs, in the order of the attributions
 * @param meanSizes each signal's mean absolute attribution, over evenly spread ticks; a predictor's
 *     are each multiplied by the risk
 */
public record ExplainedShot(
    ShotId id,
    Label label,
    double alarm,
    List<String> signals,
    Attributions attributions,
    double[] meanSizes,
    Optional<AttentionMap> attention) {
  /** A signal and how far it moved the output. */
  public record Push(String signal, double attribution) {}

  public boolean alarmed() {
    return !Double.isNaN(alarm);
  }

  /** Whether the model was armed at any tick. */
  public boolean judged() {
    return attributions.times().length > 0;
  }

  /** The signals that raised the risk at the alarm, the strongest first; none without an alarm. */
  public List<Push> raisedBy() {
    int tick = Arrays.binarySearch(attributions.times(), alarm);
    return IntStream.range(0, tick < 0 ? 0 : signals.size())
        .mapToObj(input -> new Push(signals.get(input), attributions.values()[tick][input]))
        .filter(push -> push.attribution > 0)
        .sorted(Comparator.comparingDouble(Push::attribution).reversed())
        .toList();
  }

  /** The signal that did most to raise the alarm. */
  Optional<String> leader() {
    return raisedBy().stream().findFirst().map(Push::signal);
  }
}
