package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.search.Search;
import org.tokawatch.study.StateEvaluation;
import org.tokawatch.study.elm.ElmFindings;
import org.tokawatch.work.Workers;

/** The page of {@code study elm-states}. */
public record ElmReport(ElmFindings found) implements StudyReport {
  @Override
  public String paper() {
    return "Four-state classification of ELM behaviour";
  }

  @Override
  public String departures() {
    return "elm-departures.tsv";
  }

  @Override
  public Shots shots() {
    return found.byShot().shots();
  }

  @Override
  public List<Report.Section> ownRules(Workers workers) {
    return new StateReport(found.byShot(), List.of()).sections();
  }

  private static StateMatrix matrix(StateEvaluation evaluation, int model) {
    return evaluation.entries().get(model).card().matrix();
  }

  @Override
  public List<String> summary() {
    return List.of(
        found.byShot().verdict().getFirst(),
        "A point-wise split leaks, as neighbouring samples are near repeats. Under it the forest seems %s accurate, and on new shots it is %s."
            .formatted(
                Text.percent(found.pointWise().getFirst().accuracy()),
                Text.percent(matrix(found.byShot(), 0).accuracy())));
  }

  @Override
  public Table headline() {
    List<Table.Row> rows = new ArrayList<>();
    for (int model = 0; model < found.pointWise().size(); model++) {
      ElmFindings.Leaky leaky = found.pointWise().get(model);
      StateMatrix honest = matrix(found.byShot(), model);
      rows.add(
          Table.Row.of(
              leaky.model(),
              "by shot",
              Text.percent(honest.accuracy()),
              Text.fixed(honest.kappa(), 3)));
      rows.add(
          new Table.Row(
              true,
              Table.Row.of(
                      leaky.model(),
                      "point-wise, which leaks",
                      Text.percent(leaky.accuracy()),
                      Text.fixed(leaky.kappa(), 3))
                  .cells()));
    }
    return new Table(
        "Two splits",
        "Intervals and baselines for the split by shot are further down.",
        List.of("model", "split", "accuracy", "kappa"),
        rows);
  }

  @Override
  public List<Table.Row> besideThePaper() {
    ElmFindings.Grown grown = found.grown();
    return List.of(
        Table.Row.of(
            "Labelled shots",
            "88 measured on DIII-D",
            Text.shots(shots().size(), shots().simulated())),
        Table.Row.of(
            "Forest, point-wise", "99.6%", Text.percent(found.pointWise().getFirst().accuracy())),
        Table.Row.of(
            "CNN-BiLSTM, point-wise",
            "98.7%",
            Text.percent(found.pointWise().getLast().accuracy())),
        Table.Row.of(
            "Forest, by shot", "71.5%", Text.percent(matrix(found.byShot(), 0).accuracy())),
        Table.Row.of(
            "CNN-BiLSTM, by shot", "74.6%", Text.percent(matrix(found.byShot(), 1).accuracy())),
        Table.Row.of(
            "Model-labelled points",
            "over 7,000,000",
            Text.count(grown.rows() - grown.abstained(), "row")
                + " in "
                + Text.count(grown.modelLabelledShots(), "shot")),
        Table.Row.of(
            "TCN and LSTM trained on those",
            "90.8%",
            Text.percent(matrix(found.students(), 1).accuracy())
                + " and "
                + Text.percent(matrix(found.students(), 2).accuracy())));
  }

  @Override
  public List<Report.Section> details() {
    List<Block> pictures = new ArrayList<>(List.of(embedding()));
    found
        .values()
        .forEach(
            (signal, byState) ->
                pictures.add(
                    Chart.histogram(
                        signal + " in each state",
                        "Medians: "
                            + Text.some(
                                byState.entrySet().stream()
                                    .map(
                                        state ->
                                            state.getKey()
                                                + " "
                                                + Text.number(
                                                    Quantiles.of(state.getValue()).median(), 3))
                                    .toList())
                            + ".",
                        (signal + " " + shots().units().get(signal)).strip(),
                        "samples",
                        byState)));
    return List.of(
        new Report.Section(
            "Signals",
            new Table(
                "Forward selection",
                "A small forest, validated on the latest training shots. It stops when no signal helps.",
                List.of("signals", "kappa"),
                found.selection().stream()
                    .map(
                        trial ->
                            Table.Row.of(
                                trial
                                    .settings()
                                    .getOrDefault(Search.SIGNALS, "")
                                    .replace(",", ", "),
                                Text.fixed(trial.mean(), 3)))
                    .toList()),
            StudyReport.importance("Importance to the forest", found.importance())),
        new Report.Section("How the states lie", pictures),
        new Report.Section(
            "Auto-labelling",
            Prose.text(
                "An offline labeller learned from %s, and labelled %s, abstaining on %s of their rows. The students learned from its labels alone. All are tested on original labels, in shots that none of them saw."
                    .formatted(
                        Text.count(found.grown().labelledShots(), "shot"),
                        Text.count(found.grown().modelLabelledShots(), "other"),
                        Text.percent(found.grown().abstained() / (double) found.grown().rows()))),
            new StateReport(found.students(), List.of()).figures()),
        new Report.Section(
            "Forecasts from the controls alone",
            found.forecasts().isEmpty()
                ? List.of(
                    Prose.text(
                        "The data has none of the controls, such as coil currents, heating, shape or gas, so this part is left out."))
                : forecasts()));
  }

  private Chart embedding() {
    Map<String, List<ElmFindings.Place>> byState =
        found.embedding().stream()
            .collect(
                Collectors.groupingBy(ElmFindings.Place::state, TreeMap::new, Collectors.toList()));
    return new Chart(
        "t-SNE of the forest's features",
        "Near points are alike. Distances between clusters mean little, and a cluster is often one shot.",
        Chart.Axis.linear(""),
        Chart.Axis.linear(""),
        byState.entrySet().stream()
            .map(
                state ->
                    Chart.Series.of(
                        state.getKey(),
                        Chart.Mark.POINTS,
                        state.getValue(),
                        ElmFindings.Place::x,
                        ElmFindings.Place::y))
            .toList());
  }

  private List<Block> forecasts() {
    List<Table.Row> rows = new ArrayList<>();
    for (StateEvaluation forecast : found.forecasts()) {
      forecast.entries().stream()
          .filter(entry -> !entry.baseline() || entry.name().endsWith("persists"))
          .forEach(
              entry ->
                  rows.add(
                      new Table.Row(
                          entry.baseline(),
                          Table.Row.of(
                                  List.of(
                                      Durations.format(forecast.test().horizon()), entry.name()),
                                  List.of(
                                      Table.Cell.of(entry.card().estimate(StateMatrix::kappa)),
                                      Table.Cell.of(
                                          entry
                                              .card()
                                              .whereItChanges()
                                              .estimate(StateMatrix::accuracy))))
                              .cells())));
    }
    return List.of(
        new Table(
            "By horizon",
            "From " + Text.some(found.controls()) + ".",
            List.of("horizon", "model", "kappa", "accuracy where the state changes"),
            rows));
  }
}
