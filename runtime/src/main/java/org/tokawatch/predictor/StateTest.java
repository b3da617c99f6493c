package org.tokawatch.predictor;

import java.util.List;

/**
 * The test of classifiers and their baselines on the same shots, shot by shot.
 *
 * @param tested how the shots were chosen, in words
 * @param classes those of the classifiers, then any that only the test shots have
 */
public record StateTest(
    String tested,
    String labels,
    List<String> classes,
    double horizon,
    List<Run> runs,
    List<String> notes) {
  /** One classifier or baseline. */
  public record Run(String name, boolean baseline, List<Result> shots) {}

  /**
   * What one of them made of one shot's labelled rows.
   *
   * @param confusion [true class][predicted class]
   * @param changed the same, for the rows whose state differs from that one horizon before
   * @param transitions each change of the true state
   */
  public record Result(
      String machine,
      long number,
      List<Integer> confusion,
      List<Integer> changed,
      List<Transition> transitions) {}

  /**
   * A true change of state.
   *
   * @param error seconds by which the predicted state entered the new one later; NaN if it did not
   *     do so nearby
   * @param lead seconds for which the output had left the old state before the change; 0 if it had
   *     not
   */
  public record Transition(int from, float error, float lead) {}
}
