package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.Text;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;
import org.tokawatch.work.Workers;

/** The page that shows an evaluation: the verdict first, then the evidence. */
public final class EvaluationReport {
  private EvaluationReport() {}

  public static Report of(Evaluation evaluation, Workers workers) {
    String models = Text.some(evaluation.models().stream().map(Entry::name).toList());
    List<Report.Section> sections = new ArrayList<>(sections(evaluation, workers));
    sections.add(2, AgeingReport.rates(evaluation));
    return new Report(
        "Disruption prediction on " + Text.withoutFolders(evaluation.shots().name()),
        models + "; warning window " + evaluation.goal().window(),
        evaluation.simulated(),
        sections);
  }

  static List<Report.Section> sections(Evaluation evaluation, Workers workers) {
    ScoreTables tables = new ScoreTables(evaluation);
    return List.of(
        new Report.Section(
            "Verdict", Prose.verdict(evaluation.verdict()), tables.outcomes(), tables.conditions()),
        new Report.Section("Detection", List.copyOf(new ScoreCharts(evaluation).all())),
        new Report.Section("Shots", ShotBrowser.of(evaluation, workers)),
        new Report.Section("Comparison", tables.differences(), tables.ranking()),
        new Report.Section("Where it fails", List.copyOf(tables.breakdowns())),
        new Report.Section(
            "Notes", Prose.notes(evaluation.notes().stream().map(Text::withoutFolders).toList())));
  }
}
