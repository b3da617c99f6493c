package org.tokawatch.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;

/** An evaluation as {@code --json} prints it. Times are in seconds, and rates are shares. */
record Findings(
    boolean simulated,
    String labels,
    String tested,
    Window warning,
    double falseAlarmBudget,
    List<String> verdict,
    List<Result> models,
    List<Result> baselines,
    List<String> notes) {

  record Window(double min, double max, boolean derived) {}

  /** This one's on-time rate less another's, paired by shot. */
  record Lead(String over, double difference, double low, double high) {}

  record ShotResult(
      String machine,
      long shot,
      String outcome,
      double alarmTime,
      double disruptionTime,
      double peakScore) {}

  record Result(
      String name,
      List<Float> thresholds,
      Rate onTime,
      Rate premature,
      Rate tardy,
      Rate missed,
      Rate falseAlarms,
      int unjudged,
      int mitigated,
      double medianWarning,
      double auc,
      double bestOnTimeInBudget,
      @JsonProperty("on_time_at_10pc") double onTimeAt10pc,
      List<Lead> leads,
      List<ShotResult> shots) {}

  static Findings of(Evaluation evaluation) {
    Provenance.Goal goal = evaluation.goal();
    return new Findings(
        evaluation.simulated(),
        evaluation.labels(),
        evaluation.tested(),
        new Window(goal.window().min(), goal.window().max(), goal.windowDerived()),
        goal.falseAlarms(),
        evaluation.verdict(),
        evaluation.models().stream().map(entry -> result(entry, evaluation)).toList(),
        evaluation.baselines().stream().map(entry -> result(entry, evaluation)).toList(),
        evaluation.notes());
  }

  private static Result result(Entry entry, Evaluation evaluation) {
    Scorecard card = entry.card();
    return new Result(
        entry.name(),
        entry.folds().stream().map(Entry.Fold::threshold).toList(),
        card.onTime(),
        card.rate(Outcome.PREMATURE),
        card.rate(Outcome.TARDY),
        card.rate(Outcome.MISSED),
        card.falseAlarms(),
        card.count(Outcome.UNJUDGED),
        card.count(Outcome.MITIGATED),
        card.warnings().median(),
        entry.auc(),
        entry.bestOnTime(evaluation.goal().falseAlarms()),
        entry.bestOnTime(0.1),
        evaluation.entries().stream()
            .filter(other -> !other.name().equals(entry.name()))
            .map(
                other -> {
                  Difference lead = Difference.of(card, other.card(), Outcome.ON_TIME);
                  return new Lead(other.name(), lead.value(), lead.low(), lead.high());
                })
            .toList(),
        card.results().stream()
            .map(
                result ->
                    new ShotResult(
                        result.shot().machine(),
                        result.shot().number(),
                        result.outcome().toString(),
                        result.response().alarmTime(),
                        result.shot().disruptionTime(),
                        result.response().peak()))
            .toList());
  }
}
