package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.aditya.AdityaFindings;

/** The page of {@code study aditya}. */
public record AdityaReport(AdityaFindings found) implements DisruptionStudyReport {
  private static final List<String> METRICS = List.of("precision", "recall", "F1", "accuracy");

  @Override
  public String paper() {
    return "Early prediction of current quench events in ADITYA";
  }

  @Override
  public String departures() {
    return "aditya-departures.tsv";
  }

  @Override
  public Evaluation scorecard() {
    return found.scorecard();
  }

  /** The results at one of the paper's required warnings. */
  private List<AdityaFindings.Result> at(int millis) {
    return found.byWarning().stream()
        .filter(result -> Math.round(1e3 * result.warning() / found.stretch()) == millis)
        .toList();
  }

  private String each(
      List<AdityaFindings.Result> results, Function<AdityaFindings.Result, Rate> rate) {
    return results.stream()
        .map(result -> result.model() + " " + Text.percent(rate.apply(result).value()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public List<String> summary() {
    Difference lead =
        Difference.of(
            scorecard().models().get(1).card(),
            scorecard().models().getFirst().card(),
            Outcome.ON_TIME);
    return List.of(
        "On %s test shots, recall by the paper's definitions at %s of warning is: %s."
            .formatted(
                scorecard().simulated() ? "simulated" : "the",
                Durations.format(at(8).getFirst().warning()),
                each(at(8), result -> result.forgiving().recall())),
        "Counting premature alarms as failures, it is: %s."
            .formatted(each(at(8), result -> result.strict().recall())),
        "The paper finds the transformer ahead of the LSTM. In on-time alarms here, "
            + StudyReport.standing(lead)
            + ".");
  }

  @Override
  public Table headline() {
    return new Table(
        "At " + Durations.format(at(8).getFirst().warning()) + " of warning",
        "The paper's definitions forgive a safe shot's alarm after %s, and count any alarm that is early enough as a success. The strict ones forgive nothing, and an alarm more than %s ahead fails."
            .formatted(
                Durations.format(found.forgivenAfter()),
                Durations.format(scorecard().goal().window().max())),
        header("model"),
        at(8).stream().flatMap(result -> rows(List.of(result.model()), result)).toList());
  }

  private static List<String> header(String... names) {
    return Stream.of(List.of(names), List.of("definitions"), METRICS)
        .flatMap(List::stream)
        .toList();
  }

  private static Stream<Table.Row> rows(List<String> names, AdityaFindings.Result result) {
    BiFunction<String, Confusion, Table.Row> row =
        (rules, confusion) ->
            Table.Row.of(
                Stream.concat(names.stream(), Stream.of(rules)).toList(),
                Stream.concat(
                        StudyReport.cells(confusion).stream(),
                        Stream.of(Table.Cell.of(confusion.accuracy())))
                    .toList());
    return Stream.of(
        row.apply("the paper's", result.forgiving()),
        new Table.Row(true, row.apply("strict", result.strict()).cells()));
  }

  @Override
  public List<Table.Row> besideThePaper() {
    AdityaFindings.Labels labels = found.labels();
    Scorecard card = scorecard().models().getFirst().card();
    return List.of(
        Table.Row.of(
            "Shots",
            "1,407 measured on ADITYA",
            Text.shots(labels.allQuenches().length, scorecard().simulated())),
        Table.Row.of("Median quench time", "about 72ms", Durations.format(labels.medianQuench())),
        Table.Row.of(
            "Disruptive and safe",
            "415 and 310, after trimming",
            labels.disruptiveQuenches().length
                + " and "
                + labels.safeQuenches().length
                + (labels.own() ? ", by the data's own labels" : ", after trimming")),
        Table.Row.of(
            "Test shots",
            "123 and 93",
            card.onTime().total() + " and " + (card.results().size() - card.onTime().total())),
        Table.Row.of(
            "Signals beside the current",
            "sxr, hxr, p_rad, h_alpha, c_iii",
            Text.some(
                found.signals().stream()
                    .filter(AdityaFindings.Candidate::chosen)
                    .map(AdityaFindings.Candidate::name)
                    .toList())),
        Table.Row.of(
            "Step and label shift",
            "0.2ms and 16ms",
            Durations.format(found.step()) + " and " + Durations.format(found.shift())),
        Table.Row.of(
            "Recall",
            "transformer above 90% up to 8 to 10ms; LSTM well below",
            "at "
                + Durations.format(0.01 * found.stretch())
                + ": "
                + each(at(10), result -> result.forgiving().recall())),
        Table.Row.of(
            "Precision",
            "transformer slightly below the LSTM",
            "at "
                + Durations.format(0.008 * found.stretch())
                + ": "
                + each(at(8), result -> result.forgiving().precision())),
        Table.Row.of(
            "Shots in each mix", "510", Integer.toString(found.mixes().getFirst().shots())),
        Table.Row.of(
            "Transformer's F1 as the mix goes to 80%",
            "rises",
            found.mixes().stream()
                .map(
                    mix ->
                        mix.results().isEmpty()
                            ? "too few shots"
                            : Text.fixed(mix.results().getLast().forgiving().f1(), 2))
                .collect(Collectors.joining(", "))));
  }

  @Override
  public List<Report.Section> details() {
    return List.of(
        new Report.Section(
            "Required warning",
            curve("Recall", confusion -> confusion.recall().value()),
            curve("Precision", confusion -> confusion.precision().value()),
            curve("Accuracy", confusion -> confusion.accuracy().value()),
            curve("F1", Confusion::f1),
            new Table(
                "By required warning",
                "",
                header("warning", "model"),
                IntStream.of(5, 10, 15, 20)
                    .mapToObj(this::at)
                    .flatMap(List::stream)
                    .flatMap(
                        result ->
                            rows(
                                List.of(Durations.format(result.warning()), result.model()),
                                result))
                    .toList())),
        labelling(),
        mixes());
  }

  private Chart curve(String metric, ToDoubleFunction<Confusion> value) {
    List<Chart.Series> series = new ArrayList<>();
    for (String model : at(8).stream().map(AdityaFindings.Result::model).toList()) {
      List<AdityaFindings.Result> results =
          found.byWarning().stream().filter(result -> result.model().equals(model)).toList();
      series.add(
          Chart.Series.of(
              model,
              Chart.Mark.LINE,
              results,
              result -> 1e3 * result.warning(),
              result -> value.applyAsDouble(result.forgiving())));
      series.add(
          Chart.Series.of(
              model,
              Chart.Mark.DASHED,
              results,
              result -> 1e3 * result.warning(),
              result -> value.applyAsDouble(result.strict())));
    }
    return new Chart(
        metric,
        "Solid by the paper's definitions, and dashed by the strict ones.",
        Chart.Axis.linear("required warning (ms)"),
        Chart.Axis.percent(metric),
        series);
  }

  private Report.Section labelling() {
    AdityaFindings.Labels labels = found.labels();
    Map<String, double[]> kept =
        new TreeMap<>(
            Map.of(
                "disruptive",
                scaled(labels.disruptiveQuenches(), 1e3),
                "safe",
                scaled(labels.safeQuenches(), 1e3)));
    return new Report.Section(
        "Labels and signals",
        Prose.text(
            labels.own()
                ? "The labels are the data's own."
                : "The labels are rule-derived: shots that quench before the median are called disruptive, and each cluster is trimmed to 25% about its own median. They agree with the data's own labels in: "
                    + labels.agreement()
                    + "."),
        Chart.histogram(
            "Quench times of all shots",
            "The onset of a fast quench, or else the end of the plasma.",
            "quench time (ms)",
            "shots",
            Map.of("all", scaled(labels.allQuenches(), 1e3))),
        Chart.histogram(
            labels.own() ? "Quench times by label" : "Quench times after trimming",
            "",
            "quench time (ms)",
            "shots",
            kept),
        new Table(
            "Correlation with the current",
            "Pearson's, over the samples of the training shots.",
            List.of("signal", "correlation", "used"),
            found.signals().stream()
                .map(
                    signal ->
                        Table.Row.of(
                            signal.name(),
                            Text.fixed(signal.correlation(), 2),
                            signal.chosen() ? "yes" : "no"))
                .toList()));
  }

  private Report.Section mixes() {
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Table(
                    "Mixes of shots, at " + Durations.format(at(8).getFirst().warning()),
                    "Each mix has its own test shots, with its own share of disruptions. That alone raises precision and F1.",
                    header("mix", "model"),
                    found.mixes().stream()
                        .flatMap(
                            mix ->
                                mix.results().stream()
                                    .flatMap(
                                        result ->
                                            rows(List.of(mix.name(), result.model()), result)))
                        .toList())));
    found
        .mixes()
        .forEach(
            mix ->
                blocks.add(
                    Chart.histogram(
                        "Diversity: " + mix.name(),
                        "Each shot's mean distance in current from the others. Their mean is %s kA."
                            .formatted(Text.number(Quantiles.of(mix.diversity()).mean() / 1e3, 3)),
                        "mean distance (kA)",
                        "shots",
                        Map.of(mix.name(), scaled(mix.diversity(), 1e-3)))));
    return new Report.Section("Bias and diversity", blocks);
  }

  private static double[] scaled(double[] values, double factor) {
    return Arrays.stream(values).map(value -> factor * value).toArray();
  }
}
