package org.tokawatch.report;

import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.murari.MurariFindings;

/** The page of {@code study boundary}. */
public record MurariReport(MurariFindings found) implements DisruptionStudyReport {
  @Override
  public String paper() {
    return "Operational boundaries by machine learning (Murari et al.)";
  }

  @Override
  public String departures() {
    return "boundary-departures.tsv";
  }

  @Override
  public Evaluation scorecard() {
    return found.plane().scorecard();
  }

  @Override
  public List<String> summary() {
    return Stream.concat(
            new BoundaryReport(found.plane()).summary().stream(),
            found.surface().stream()
                .map(
                    surface ->
                        "In three variables: " + new BoundaryReport(surface).summary().getFirst()))
        .toList();
  }

  @Override
  public Table headline() {
    return table(
        "By probability threshold, in the plane of " + Text.some(found.plane().signals()),
        found.thresholds());
  }

  private Table table(String title, List<MurariFindings.Row> rows) {
    return new Table(
        title,
        "On test shots. A success is a warning of %s. The mean and spread are those of the warning time."
            .formatted(found.plane().scorecard().goal().window()),
        List.of(
            "predictor",
            "success",
            "tardy",
            "early",
            "missed",
            "false",
            "mean (ms)",
            "spread (ms)"),
        rows.stream()
            .map(
                row ->
                    Table.Row.of(
                        List.of(row.name()),
                        Stream.concat(
                                Stream.of(
                                        row.success(),
                                        row.tardy(),
                                        row.early(),
                                        row.missed(),
                                        row.falseAlarms())
                                    .map(Table.Cell::of),
                                Stream.of(row.meanWarning(), row.warningSpread())
                                    .map(seconds -> Table.Cell.of(Text.fixed(1e3 * seconds, 0))))
                            .toList()))
            .toList());
  }

  private static String rates(List<MurariFindings.Row> rows, String name) {
    return rows.stream()
        .filter(row -> row.name().startsWith(name))
        .findFirst()
        .map(
            row ->
                Text.percent(row.success().value())
                    + " and "
                    + Text.percent(row.falseAlarms().value()))
        .orElse("none was fitted");
  }

  @Override
  public List<Table.Row> besideThePaper() {
    return List.of(
        Table.Row.of(
            "Disruptions and safe shots",
            "187 and about 1,100, measured on JET",
            found.disruptions() + " and " + found.safeShots()),
        Table.Row.of(
            "Current floor",
            "750 kA",
            Double.isNaN(found.floor())
                ? "none, as there is no current"
                : Text.number(found.floor() / 1e3) + " kA"),
        Table.Row.of("Plane", "n_equal_1_mode, li", Text.some(found.plane().signals())),
        Table.Row.of(
            "SVM at 60%: success and false",
            "97.9% and 2.8%", rates(found.thresholds(), "svm at 60")),
        Table.Row.of("Its equation", "the same", rates(found.thresholds(), "equation")),
        Table.Row.of(
            "Multi-machine power law",
            "51.9% and 2%, with its published coefficients",
            rates(found.laws(), "power law")),
        Table.Row.of(
            "Equation in three variables", "91.7% and 2.3%", rates(found.laws(), "free-form")));
  }

  @Override
  public List<Report.Section> details() {
    BoundaryReport plane = new BoundaryReport(found.plane());
    return List.of(
        new Report.Section(
            "The plane",
            Stream.concat(plane.blocks().stream().skip(1), plane.search().stream()).toList()),
        new Report.Section(
            "The surface in three variables",
            found
                .surface()
                .map(BoundaryReport::new)
                .map(
                    surface ->
                        Stream.concat(surface.blocks().stream(), surface.search().stream())
                            .toList())
                .orElse(
                    List.of(Prose.text("There are only two signals, so this part is left out.")))),
        new Report.Section(
            "A power law against the free-form equation",
            Prose.text(
                found
                    .scaling()
                    .map(
                        law ->
                            "The power law, fitted to the mode's amplitude just before the training disruptions: "
                                + law.text()
                                + ".")
                    .orElse(
                        "The power law takes a locked-mode signal, one of ip, q95 and li, and eight disruptions with a locked mode. It is left out.")),
            table("In the paper's columns", found.laws())),
        new Report.Section("The classic plots", ClassicPlots.of(found.classicPlots())));
  }
}
