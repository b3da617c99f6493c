package org.tokawatch.report;

import java.util.List;
import org.tokawatch.dataset.Shots;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/** The page of a study whose models predict disruptions. */
interface DisruptionStudyReport extends StudyReport {
  /** The test of its models by our own rules. */
  Evaluation scorecard();

  @Override
  default Shots shots() {
    return scorecard().shots();
  }

  @Override
  default List<Report.Section> ownRules(Workers workers) {
    return EvaluationReport.sections(scorecard(), workers);
  }
}
