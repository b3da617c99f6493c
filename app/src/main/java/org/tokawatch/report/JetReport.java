package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.jet.JetFindings;
import org.tokawatch.train.Target;

/** The page of {@code study jet}. */
public record JetReport(JetFindings found) implements DisruptionStudyReport {
  /** The paper's table 3, and the losses of F1 that its text gives, in the order of the models. */
  private static final List<String> TRAINING_SECONDS =
      List.of("28.21", "184.89", "138.52", "24.88", "79.18 (GPU)");

  private static final List<String> INFERENCE_MILLIS =
      List.of("0.43", "0.52", "0.11", "0.007", "0.05");
  private static final List<String> PORTABLE_LOSS = List.of("0.15", "0.10", "0.05", "0.05", "0.15");

  @Override
  public String paper() {
    return "Disruption prediction with five machine-learning techniques (Croonen et al.)";
  }

  @Override
  public String departures() {
    return "jet-departures.tsv";
  }

  @Override
  public Evaluation scorecard() {
    return found.scorecard();
  }

  private List<JetFindings.Result> standard() {
    return found.inputs().getFirst().results();
  }

  private static List<JetFindings.Result> ranked(JetFindings.Inputs inputs) {
    return inputs.results().stream()
        .sorted(Comparator.comparingDouble(result -> -result.published().f1()))
        .toList();
  }

  private static String range(JetFindings.Inputs inputs) {
    List<JetFindings.Result> ranked = ranked(inputs);
    return "from %s (%s) to %s (%s)"
        .formatted(
            Text.fixed(ranked.getLast().published().f1(), 2),
            ranked.getLast().model(),
            Text.fixed(ranked.getFirst().published().f1(), 2),
            ranked.getFirst().model());
  }

  @Override
  public List<String> summary() {
    List<String> sentences = new ArrayList<>();
    found
        .inputs()
        .forEach(
            inputs ->
                sentences.add(
                    "On %s test sequences, F1 with the %s signals runs %s."
                        .formatted(
                            scorecard().simulated() ? "simulated" : "the",
                            inputs.name(),
                            range(inputs))));
    found
        .transfer()
        .ifPresent(
            transfer ->
                sentences.add(
                    "On %s, the mean F1 is %s with the standard signals and %s with the portable ones."
                        .formatted(
                            transfer.machine(),
                            meanF1(transfer, "standard"),
                            meanF1(transfer, "portable"))));
    found
        .transfer()
        .ifPresent(
            transfer ->
                transfer.notes().stream().map(Text::withoutFolders).forEach(sentences::add));
    DoubleSummaryStatistics falseAlarms =
        scorecard().models().stream()
            .limit(standard().size())
            .mapToDouble(model -> model.card().falseAlarms().value())
            .filter(Double::isFinite)
            .summaryStatistics();
    if (falseAlarms.getCount() > 0) {
      sentences.add(
          "Sequences are short pieces of disruptive shots, so these models have never seen a safe one end. On whole safe shots they raise a false alarm in %s to %s."
              .formatted(Text.percent(falseAlarms.getMin()), Text.percent(falseAlarms.getMax())));
    }
    return sentences;
  }

  private static String meanF1(JetFindings.Transfer transfer, String signals) {
    return Text.fixed(
        transfer.results().stream()
            .filter(moved -> moved.signals().equals(signals))
            .mapToDouble(moved -> moved.confusion().f1())
            .average()
            .orElse(Double.NaN),
        2);
  }

  @Override
  public Table headline() {
    return table(
        "By sequence, at the paper's settings",
        "A sequence is predicted positive if any of its ticks is.",
        List.of("precision", "recall", "F1"),
        result -> StudyReport.cells(result.published()));
  }

  /** A row for each model on each set of inputs. */
  private Table table(
      String title,
      String caption,
      List<String> columns,
      Function<JetFindings.Result, List<Table.Cell>> cells) {
    return new Table(
        title,
        caption,
        Stream.concat(Stream.of("model", "signals"), columns.stream()).toList(),
        found.inputs().stream()
            .flatMap(
                inputs ->
                    inputs.results().stream()
                        .map(
                            result ->
                                Table.Row.of(
                                    List.of(result.model(), inputs.name()), cells.apply(result))))
            .toList());
  }

  @Override
  public List<Table.Row> besideThePaper() {
    List<Table.Row> rows =
        new ArrayList<>(
            List.of(
                Table.Row.of(
                    "Disruptions",
                    "1,170 measured on JET, split 60/20/20",
                    "%d to train, %d to validate and %d to test"
                        .formatted(found.disruptions().toArray())),
                Table.Row.of("Step", "30ms", Durations.format(found.step())),
                Table.Row.of(
                    "Positive sequence", "30ms..630ms ahead", span(found.spans().positive())),
                Table.Row.of(
                    "Negative sequences",
                    "1s..1.6s and 4s..4.6s ahead",
                    String.join(
                        " and ", found.spans().negatives().stream().map(JetReport::span).toList())),
                Table.Row.of(
                    "Standard signals",
                    "ip, n_equal_1_mode, li, wmhd, dwmhd_dt, n_e, p_rad, p_in, q95, bt",
                    Text.some(found.inputs().getFirst().signals())),
                Table.Row.of(
                    "Standard F1",
                    "all very similar; svm best, boosting worst",
                    range(found.inputs().getFirst()))));
    for (JetFindings.Inputs portable : found.inputs().subList(1, found.inputs().size())) {
      rows.add(
          Table.Row.of(
              "Portable signals",
              "ip_over_bt, mode_fraction, li, greenwald_fraction, power_fraction, q95",
              Text.some(portable.signals())));
      rows.add(Table.Row.of("Portable F1", "forest best", range(portable)));
      for (int i = 0; i < standard().size(); i++) {
        rows.add(
            Table.Row.of(
                "F1 that " + standard().get(i).model() + " loses when portable",
                "about " + PORTABLE_LOSS.get(i),
                Text.fixed(
                    standard().get(i).published().f1() - portable.results().get(i).published().f1(),
                    2)));
      }
    }
    return rows;
  }

  private static String span(Target.Span span) {
    return new WarningWindow(span.from(), span.to()).toString();
  }

  @Override
  public List<Report.Section> details() {
    return List.of(
        new Report.Section(
            "Detection in time", found.inputs().stream().<Block>map(this::detection).toList()),
        new Report.Section(
            "Signals",
            Stream.<Block>concat(
                    found.inputs().stream()
                        .map(
                            inputs ->
                                StudyReport.importance(
                                    "Importance to the forest, " + inputs.name(),
                                    inputs.importance())),
                    Stream.of(gaps()))
                .toList()),
        new Report.Section(
            "Grid search and missing values",
            table(
                "F1 on the test sequences",
                "The grid's choice did best on the validation shots. Our scaling goes by percentiles, and where the paper sets a missing value to zero, it flags it; trees also see it as missing.",
                List.of(
                    "the paper's settings",
                    "the grid's choice",
                    "its settings",
                    "the paper's settings, our scaling"),
                result ->
                    List.of(
                        StudyReport.f1(result.published()),
                        StudyReport.f1(result.tuned()),
                        Table.Cell.of(result.searched()),
                        StudyReport.f1(result.ourScaling())))),
        new Report.Section(
            "On another machine", found.transfer().map(JetReport::transfer).orElse(List.of())),
        new Report.Section("Cost", cost()));
  }

  private Chart detection(JetFindings.Inputs inputs) {
    Target.Span span = found.spans().positive();
    double[] millis =
        IntStream.rangeClosed(0, 100)
            .mapToDouble(i -> -1e3 * (span.to() - (span.to() - span.from()) * i / 100))
            .toArray();
    return new Chart(
        "Cumulative detection, " + inputs.name(),
        "The share of positive sequences detected so far. It ends at the recall.",
        Chart.Axis.linear("time from the disruption (ms)"),
        Chart.Axis.percent("detected"),
        inputs.results().stream()
            .map(
                result ->
                    Chart.Series.of(
                        result.model(),
                        Chart.Mark.LINE,
                        millis,
                        time ->
                            Arrays.stream(result.warnings())
                                    .filter(warning -> warning >= -time / 1e3 - WarningWindow.SLACK)
                                    .count()
                                / (double) result.published().recall().total()))
            .toList());
  }

  private Chart gaps() {
    return Chart.gaps(
        "disruptive shots, in order",
        "A mark for each disruptive shot that lacks a signal, or over a quarter of it before the disruption.",
        found.gaps().stream().map(JetFindings.Gaps::signal).toList(),
        found.gaps().stream().map(JetFindings.Gaps::missing).toList(),
        1);
  }

  private static List<Block> transfer(JetFindings.Transfer transfer) {
    List<Table.Row> rows =
        transfer.results().stream()
            .map(
                moved ->
                    Table.Row.of(
                        List.of(moved.model(), moved.signals()),
                        StudyReport.cells(moved.confusion())))
            .toList();
    return List.of(
        new Table(
            "Tested on " + transfer.machine(),
            Text.count(transfer.disruptions(), "disruption")
                + ", with the sequences scaled to that machine.",
            List.of("model", "signals", "precision", "recall", "F1"),
            rows));
  }

  private Table cost() {
    return new Table(
        "Training and inference, standard signals",
        "The paper's are from another computer and other data, so they are no benchmark. Ours include the features.",
        List.of(
            "model",
            "training (s)",
            "the paper's training (s)",
            "one tick (ms)",
            "the paper's tick (ms)"),
        IntStream.range(0, standard().size())
            .mapToObj(
                i ->
                    Table.Row.of(
                        standard().get(i).model(),
                        Text.number(standard().get(i).trainingSeconds(), 2),
                        TRAINING_SECONDS.get(i),
                        Text.number(1e3 * standard().get(i).inferenceSeconds(), 2),
                        INFERENCE_MILLIS.get(i)))
            .toList());
  }
}
