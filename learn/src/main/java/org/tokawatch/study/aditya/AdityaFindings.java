package org.tokawatch.study.aditya;

import java.util.List;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.study.Evaluation;

/**
 * What {@link AdityaStudy} found. Times are in seconds.
 *
 * @param stretch how many times longer than the paper's its time spans are
 * @param shift ticks this near a disruption were taught as positive
 * @param forgivenAfter the paper does not count a safe shot's alarm after this time
 * @param scorecard the same predictors under our own rules
 */
public record AdityaFindings(
    double stretch,
    double step,
    double shift,
    double forgivenAfter,
    Labels labels,
    List<Candidate> signals,
    List<Result> byWarning,
    List<Mix> mixes,
    Evaluation scorecard) {

  /**
   * The shots before and after the labelling.
   *
   * @param own whether the data's labels were used, and not the clusters
   * @param agreement of the labels in use with the data's own, on the shots that have both
   */
  public record Labels(
      boolean own,
      double medianQuench,
      double[] allQuenches,
      double[] disruptiveQuenches,
      double[] safeQuenches,
      Rate agreement) {}

  /** A signal with its correlation to the current in the training shots. */
  public record Candidate(String name, double correlation, boolean chosen) {}

  /**
   * One model at one required warning.
   *
   * @param forgiving by the paper's definitions
   * @param strict with every alarm in a safe shot false, and a premature alarm no success
   */
  public record Result(String model, double warning, Confusion forgiving, Confusion strict) {}

  /** A set of shots with a chosen share of disruptions, and the models that were trained on it. */
  public record Mix(
      String name, int shots, int disruptive, double[] diversity, List<Result> results) {}
}
