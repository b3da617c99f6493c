package org.tokawatch.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.StateCard;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.study.StateEvaluation;

/** A test of state classifiers as {@code --json} prints it. */
record StateFindings(
    boolean simulated,
    String labels,
    String tested,
    List<String> classes,
    double horizon,
    List<String> verdict,
    List<Result> models,
    List<Result> baselines,
    List<String> notes) {
  record Loss(String state, Rate warned, double medianLead, double needlessWarnings) {}

  record Result(
      String name,
      StateCard.Estimate kappa,
      StateCard.Estimate accuracy,
      StateCard.Estimate macroF1,
      List<StateCard.Estimate> recall,
      List<long[]> confusion,
      Rate transitionsFound,
      double medianTimingError,
      double accuracyWhereItChanges,
      List<Loss> losses) {}

  /** The watched states are those whose loss a forecast is to warn of. */
  static StateFindings of(StateEvaluation evaluation, List<Integer> watched) {
    StateTest test = evaluation.test();
    Function<Boolean, List<Result>> results =
        baseline ->
            evaluation.entries().stream()
                .filter(entry -> entry.baseline() == baseline)
                .map(entry -> result(entry, test, watched))
                .toList();
    return new StateFindings(
        evaluation.simulated(),
        test.labels(),
        test.tested(),
        test.classes(),
        test.horizon(),
        evaluation.verdict(),
        results.apply(false),
        results.apply(true),
        test.notes());
  }

  private static Result result(StateEvaluation.Entry entry, StateTest test, List<Integer> watched) {
    StateCard card = entry.card();
    int classes = test.classes().size();
    long[] counts = card.matrix().counts();
    return new Result(
        entry.name(),
        card.estimate(StateMatrix::kappa),
        card.estimate(StateMatrix::accuracy),
        card.estimate(StateMatrix::macroF1),
        IntStream.range(0, classes)
            .mapToObj(state -> card.estimate(matrix -> matrix.recall(state)))
            .toList(),
        IntStream.range(0, classes)
            .mapToObj(state -> Arrays.copyOfRange(counts, state * classes, (state + 1) * classes))
            .toList(),
        card.transitionsFound(),
        card.timingErrors().median(),
        card.whereItChanges().matrix().accuracy(),
        watched.stream()
            .filter(_ -> test.horizon() > 0)
            .map(
                state ->
                    new Loss(
                        test.classes().get(state),
                        card.lossesWarned(state),
                        card.leads(state).median(),
                        card.needlessWarnings(state)))
            .toList());
  }
}
