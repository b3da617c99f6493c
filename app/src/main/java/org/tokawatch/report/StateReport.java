package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.StateCard;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.study.StateEvaluation;

/** A test of state classifiers as tables, and as a page. */
public final class StateReport {
  private final StateEvaluation evaluation;
  private final StateTest test;
  private final List<StateEvaluation.Entry> entries;
  private final List<Integer> watched;

  /** The watched states are those whose loss a forecast is to warn of; none stands for all. */
  public StateReport(StateEvaluation evaluation, List<String> watched) {
    this.evaluation = evaluation;
    test = evaluation.test();
    entries = evaluation.entries();
    this.watched =
        watched.isEmpty()
            ? IntStream.range(0, test.classes().size()).boxed().toList()
            : indices(watched, test.classes());
  }

  /** Refuses a name that is no class. */
  public static List<Integer> indices(List<String> names, List<String> classes) {
    return names.stream()
        .map(
            name ->
                IntStream.range(0, classes.size())
                    .filter(i -> classes.get(i).equalsIgnoreCase(name.strip()))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "There is no state '%s'. Choose among: %s."
                                    .formatted(name, Text.some(classes)))))
        .toList();
  }

  public StateEvaluation evaluation() {
    return evaluation;
  }

  public Report page() {
    return new Report(
        "Plasma states in " + Text.withoutFolders(evaluation.shots().name()),
        Text.some(test.classes()),
        evaluation.simulated(),
        sections());
  }

  List<Report.Section> sections() {
    List<Block> confusions =
        entries.stream().filter(entry -> !entry.baseline()).<Block>map(this::confusion).toList();
    return List.of(
        new Report.Section("Verdict", Prose.verdict(evaluation.verdict()), figures(), conditions()),
        new Report.Section("Forecasts", List.copyOf(forecasts())),
        new Report.Section(
            "By state", Stream.concat(Stream.of(recalls()), confusions.stream()).toList()),
        new Report.Section("Shots", ShotBrowser.of(evaluation)),
        new Report.Section("Transitions", transitions()),
        new Report.Section(
            "Notes",
            test.notes().isEmpty()
                ? List.of()
                : List.of(Prose.notes(test.notes().stream().map(Text::withoutFolders).toList()))));
  }

  public Table conditions() {
    return new Table(
        "The test",
        "",
        List.of("item", "value"),
        List.of(
            Table.Row.of(
                "Test shots",
                "%d%s, with %s: %s"
                    .formatted(
                        test.runs().getFirst().shots().size(),
                        evaluation.simulated() ? " simulated" : "",
                        Text.count(entries.getFirst().card().matrix().total(), "labelled sample"),
                        test.tested())),
            Table.Row.of("Labels", test.labels()),
            Table.Row.of(
                "Horizon",
                test.horizon() > 0
                    ? Durations.format(test.horizon())
                    : "none: the present state")));
  }

  public Table figures() {
    return table(
        "Agreement with the labels",
        "Intervals are 95%, from resampling whole shots.",
        List.of("kappa", "accuracy", "macro F1"),
        card ->
            Stream.<ToDoubleFunction<StateMatrix>>of(
                    StateMatrix::kappa, StateMatrix::accuracy, StateMatrix::macroF1)
                .map(figure -> Table.Cell.of(card.estimate(figure)))
                .toList());
  }

  /** Empty unless there is a horizon. */
  public List<Table> forecasts() {
    if (test.horizon() == 0) {
      return List.of();
    }
    List<Table> tables =
        new ArrayList<>(
            List.of(
                table(
                    "Where the state changes",
                    "The samples whose state is another one horizon later. Persistence is always wrong there.",
                    List.of("accuracy where the state changes"),
                    card ->
                        List.of(
                            Table.Cell.of(
                                card.whereItChanges().estimate(StateMatrix::accuracy))))));
    for (int state : watched) {
      String name = test.classes().get(state);
      tables.add(
          table(
              "Warnings that " + name + " is about to be lost",
              "A warning is a forecast of another state that starts while "
                  + name
                  + " holds, and is on within the horizon before it is lost. Needless ones are the share of samples at which it is kept, but its loss is forecast.",
              List.of("losses of " + name + " warned of", "median lead", "needless warnings"),
              card ->
                  List.of(
                      Table.Cell.of(card.lossesWarned(state)),
                      Table.Cell.times(card.leads(state)),
                      Table.Cell.share(card.needlessWarnings(state)))));
    }
    return tables;
  }

  private Table recalls() {
    return table(
        "Recall",
        "The share of each state's samples that were told rightly.",
        test.classes(),
        card ->
            IntStream.range(0, test.classes().size())
                .mapToObj(state -> Table.Cell.of(card.estimate(matrix -> matrix.recall(state))))
                .toList());
  }

  private Table transitions() {
    return table(
        "Timing of transitions",
        "A true change is found if the answers enter the new state during the stay before it or the one after. A model that flickers finds many.",
        List.of("found", "median error"),
        card ->
            List.of(Table.Cell.of(card.transitionsFound()), Table.Cell.times(card.timingErrors())));
  }

  private Table confusion(StateEvaluation.Entry entry) {
    StateMatrix matrix = entry.card().matrix();
    return new Table(
        "Confusion matrix: " + entry.name(),
        "Samples, by true state down the side and predicted state along the top.",
        Stream.concat(Stream.of("true state"), test.classes().stream()).toList(),
        IntStream.range(0, matrix.classes())
            .mapToObj(
                actual ->
                    Table.Row.of(
                        List.of(test.classes().get(actual)),
                        IntStream.range(0, matrix.classes())
                            .mapToObj(
                                predicted ->
                                    new Table.Cell(
                                        Long.toString(matrix.count(actual, predicted)),
                                        Text.percent(
                                            matrix.count(actual, predicted)
                                                / matrix.actual(actual))))
                            .toList()))
            .toList());
  }

  private Table table(
      String title,
      String caption,
      List<String> columns,
      Function<StateCard, List<Table.Cell>> cells) {
    return new Table(
        title,
        caption,
        Stream.concat(Stream.of("model"), columns.stream()).toList(),
        entries.stream()
            .map(
                entry ->
                    new Table.Row(
                        entry.baseline(),
                        Table.Row.of(List.of(entry.name()), cells.apply(entry.card())).cells()))
            .toList());
  }

  /** What {@code --json} prints. */
  public Object findings() {
    return StateFindings.of(evaluation, watched);
  }
}
