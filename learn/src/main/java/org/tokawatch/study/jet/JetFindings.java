package org.tokawatch.study.jet;

import java.util.List;
import java.util.Optional;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.explain.Importance;
import org.tokawatch.study.Evaluation;
import org.tokawatch.train.Target;

/**
 * What {@link JetStudy} found. Times are in seconds.
 *
 * @param spans the sequences, by the time left until the disruption
 * @param disruptions the training, validation and test shots
 * @param gaps for each signal, how much of it each disruptive shot lacks
 * @param scorecard the standard predictors under our own rules, safe shots included
 */
public record JetFindings(
    double step,
    Target spans,
    List<Integer> disruptions,
    List<Gaps> gaps,
    List<Inputs> inputs,
    Optional<Transfer> transfer,
    Evaluation scorecard) {

  /** The share of the ticks at which a signal is missing in each shot, in order. */
  public record Gaps(String signal, double[] missing) {}

  /** Every model on one set of inputs, with the forest's view of which matter. */
  public record Inputs(
      String name, List<String> signals, List<Result> results, List<Importance> importance) {}

  /**
   * One model on the test sequences.
   *
   * @param published at the paper's settings, with its scaling and zero-filling
   * @param warnings how long before the disruption each detected positive sequence first alarmed
   * @param searched the settings that did best on the validation shots
   * @param tuned at those settings
   * @param ourScaling at the paper's settings, with robust scaling and missing values kept missing
   * @param inferenceSeconds for one tick, features included
   */
  public record Result(
      String model,
      Confusion published,
      double[] warnings,
      String searched,
      Confusion tuned,
      Confusion ourScaling,
      double trainingSeconds,
      double inferenceSeconds) {}

  /** The predictors on another machine's shots. */
  public record Transfer(
      String machine,
      boolean simulated,
      int disruptions,
      List<Moved> results,
      List<String> notes) {}

  /** One model there, on the standard or the portable signals. */
  public record Moved(String model, String signals, Confusion confusion) {}
}
