package org.tokawatch.study.apodis;

import java.util.List;
import java.util.Map;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.study.Evaluation;

/**
 * What {@link ApodisStudy} found.
 *
 * @param equalFalseAlarms the fixed and the evolved predictor at the false alarms of each, with
 *     hindsight
 * @param scorecard the fixed predictor, then the evolved one, at their own thresholds
 */
public record ApodisFindings(
    Map<String, String> fixed,
    Evolved evolved,
    int trainingShots,
    int trainingDisruptions,
    List<Matched> equalFalseAlarms,
    List<Campaign> campaigns,
    Evaluation scorecard) {
  /** A predictor at the threshold with most alarms on time, given so many false ones. */
  public record Matched(
      String model, int allowed, Rate ideal, Rate premature, Rate late, Rate falseAlarms) {}

  /** A search of its own on some of the training shots. */
  public record Campaign(String name, int shots, Evolved evolved) {}
}
