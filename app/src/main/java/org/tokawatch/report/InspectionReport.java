package org.tokawatch.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tokawatch.audit.Audit;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;

/** What {@code inspect} says of some shots. */
public record InspectionReport(Shots shots, Audit audit) {
  public static final String CLEAN =
      "The audit found nothing. It cannot see every leak: docs/audit.md says which.";

  private static final int MAPPED_SIGNALS = 60;
  private static final int MAPPED_SHOTS = 600;

  private Map<String, Integer> classes() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    counts.put("disruptive", shots.count(Label::isDisruptive));
    counts.put("safe", shots.count(Label::isSafe));
    counts.put("mitigated", shots.count(Label::mitigated));
    counts.put("unknown", shots.count(label -> !label.known()));
    counts.put("intentional", shots.count(Label::intentional));
    return counts;
  }

  /** What {@code --json} prints. */
  public Object findings() {
    record Inspection(
        boolean simulated,
        int shots,
        Map<String, Integer> classes,
        String labels,
        boolean hasStates,
        double duration,
        List<Audit.Column> signals,
        List<Finding> findings,
        List<String> notes) {}
    return new Inspection(
        shots.simulated(),
        shots.size(),
        classes(),
        shots.labelSources(),
        shots.hasStates(),
        audit.duration(),
        audit.signals(),
        audit.findings(),
        shots.notes());
  }

  public Table overview() {
    return new Table(
        "The shots",
        "",
        List.of("item", "value"),
        List.of(
            Table.Row.of(
                "Shots",
                Text.shots(shots.size(), shots.simulated())
                    + ", from "
                    + shots.ids().getFirst()
                    + " to "
                    + shots.ids().getLast()),
            Table.Row.of(
                "Classes",
                classes().entrySet().stream()
                        .filter(each -> each.getValue() > 0)
                        .map(each -> each.getValue() + " " + each.getKey())
                        .collect(Collectors.joining(", "))
                    + (shots.hasStates() ? "; and a state for each sample" : "")),
            Table.Row.of(
                "Labels",
                shots.labelSources().isEmpty()
                    ? "none of disruptions; --labels detect finds them"
                    : shots.labelSources()),
            Table.Row.of("Typical plasma", Durations.format(audit.duration()))));
  }

  public Table signals() {
    return new Table(
        "Signals",
        "The typical size is a shot's 90th percentile. Missing is a share of the time with a plasma.",
        List.of("signal", "unit", "typical", "every", "shots", "missing", "meaning"),
        audit.signals().stream()
            .map(
                signal ->
                    Table.Row.of(
                        signal.name(),
                        signal.unit(),
                        signal.shots() == 0 ? "-" : Text.number(signal.typical(), 3),
                        Double.isNaN(signal.interval()) ? "-" : Durations.format(signal.interval()),
                        Integer.toString(signal.shots()),
                        Text.percent(signal.missing()),
                        signal.meaning()))
            .toList());
  }

  /** The audit's part of any report. */
  public static Report.Section section(List<Finding> findings) {
    return new Report.Section(
        "Audit of the data",
        findings.isEmpty()
            ? Prose.text(CLEAN)
            : new Table(
                "Findings",
                "",
                List.of("kind", "evidence", "remedy"),
                findings.stream()
                    .map(
                        finding ->
                            new Table.Row(
                                false,
                                List.of(
                                    Table.Cell.of(finding.kind().toString()),
                                    new Table.Cell(
                                        Text.withoutFolders(finding.evidence()),
                                        "Shots: " + Text.some(finding.affected())),
                                    Table.Cell.of(finding.remedy()))))
                    .toList()));
  }

  public Report page() {
    return new Report(
        "The shots in " + Text.withoutFolders(shots.name()),
        Text.count(audit.findings().size(), "finding"),
        shots.simulated(),
        List.of(
            section(audit.findings()),
            new Report.Section("Contents", overview(), signals()),
            new Report.Section("Missing data", gaps()),
            new Report.Section("Example shots", ShotBrowser.examples(shots, audit.findings())),
            new Report.Section(
                "Notes",
                shots.notes().isEmpty()
                    ? List.of()
                    : List.of(
                        Prose.notes(shots.notes().stream().map(Text::withoutFolders).toList())))));
  }

  private Chart gaps() {
    List<Audit.Column> worst =
        audit.signals().stream()
            .sorted(Comparator.comparingDouble(signal -> -signal.missing()))
            .limit(MAPPED_SIGNALS)
            .toList()
            .reversed();
    return Chart.gaps(
        "shots, in order",
        "A mark for each shot that lacks a signal, or over a quarter of it while there is a plasma.",
        worst.stream().map(Audit.Column::name).toList(),
        worst.stream().map(Audit.Column::gaps).toList(),
        Math.ceilDiv(shots.size(), MAPPED_SHOTS));
  }
}
