package org.tokawatch.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.shot.Shot;

/**
 * The armed ticks of one shot, in order.
 *
 * @param features [tick][width]; NaN where missing
 * @param labels each tick's class; for disruptions, 1 where one is near
 * @param weights how much each tick counts; 0 for one that is not taught
 */
public record Series(float[] features, byte[] labels, float[] weights) {
  /** A shot that is taught for its disruption ends there, or at its mitigation. */
  static Series of(FeaturePlan plan, Shot shot, Lesson target, float safeWeight) {
    List<float[]> rows = new ArrayList<>();
    List<Integer> classes = new ArrayList<>();
    DoubleToIntFunction classAt = target.of(shot);
    ArmedTicks.visit(
        plan,
        shot,
        (time, features) -> {
          if (!target.isRareEvent() || time <= shot.label().end() + WarningWindow.SLACK) {
            rows.add(features.get().clone());
            classes.add(classAt.applyAsInt(time));
          }
        });
    int width = plan.width();
    Series series =
        new Series(new float[rows.size() * width], new byte[rows.size()], new float[rows.size()]);
    for (int tick = 0; tick < rows.size(); tick++) {
      System.arraycopy(rows.get(tick), 0, series.features, tick * width, width);
      series.labels[tick] = (byte) Math.max(0, classes.get(tick));
      series.weights[tick] =
          classes.get(tick) == Lesson.SKIPPED ? 0 : shot.label().isSafe() ? safeWeight : 1;
    }
    return series;
  }

  /** The weight of all the ticks of one class. */
  public double weightOf(int label) {
    return IntStream.range(0, ticks())
        .filter(tick -> labels[tick] == label)
        .mapToDouble(tick -> weights[tick])
        .sum();
  }

  public int ticks() {
    return labels.length;
  }

  Series part(int from, int to) {
    int width = features.length / Math.max(1, ticks());
    return new Series(
        Arrays.copyOfRange(features, from * width, to * width),
        Arrays.copyOfRange(labels, from, to),
        Arrays.copyOfRange(weights, from, to));
  }
}
