package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.audit.Finding;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.StateEvaluation;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/**
 * Shots to look through, with each model's score.
 *
 * @param counts [model][outcome]: the shots that there are in all
 * @param tested how many shots there are in all
 * @param explain the command that explains a shot, given its number; empty when there is none
 */
public record ShotBrowser(
    List<String> models,
    List<String> classes,
    List<String> outcomes,
    List<List<Integer>> counts,
    int tested,
    List<ShotView> shots,
    String explain)
    implements Block {
  /** Keeps the page to a few megabytes. */
  private static final int MOST_VALUES = 900_000;

  private static final int MOST_SHOTS = 400;
  private static final int EXAMPLES = 4;
  private static final List<String> AGREEMENTS =
      List.of("under 70% right", "70 to 90% right", "over 90% right");

  /** Takes shots from every outcome of every model in turn, for as long as there is room. */
  static ShotBrowser of(Evaluation evaluation, Workers workers) {
    List<Map<ShotId, ShotView.Judged>> judged =
        evaluation.models().stream().map(ShotBrowser::byShot).toList();
    List<Iterator<ShotId>> queues =
        judged.stream()
            .flatMap(
                model ->
                    model.values().stream()
                        .map(ShotView.Judged::result)
                        .filter(result -> evaluation.shots().labels().containsKey(result.id()))
                        .sorted(
                            Comparator.comparingDouble(ShotView::severity)
                                .reversed()
                                .thenComparing(Scorecard.Result::id))
                        .collect(
                            Collectors.groupingBy(
                                Scorecard.Result::outcome,
                                TreeMap::new,
                                Collectors.mapping(Scorecard.Result::id, Collectors.toList())))
                        .values()
                        .stream())
            .map(List::iterator)
            .toList();
    Set<ShotId> taken = new HashSet<>();
    List<ShotView> views = new ArrayList<>();
    long values = 0;
    while (values < MOST_VALUES
        && views.size() < MOST_SHOTS
        && queues.stream().anyMatch(Iterator::hasNext)) {
      List<ShotId> round =
          queues.stream().filter(Iterator::hasNext).map(Iterator::next).filter(taken::add).toList();
      for (ShotView view :
          workers
              .reportingTo(Progress.SILENT)
              .map(
                  "",
                  round,
                  id ->
                      ShotView.of(
                          evaluation.shots().load(id),
                          evaluation.shots().units(),
                          judged.stream()
                              .map(model -> Objects.requireNonNull(model.get(id)))
                              .toList()))) {
        views.add(view);
        values += view.size();
      }
    }
    return new ShotBrowser(
        evaluation.models().stream().map(Entry::name).toList(),
        List.of(),
        Arrays.stream(Outcome.values()).map(Outcome::toString).toList(),
        evaluation.models().stream()
            .map(model -> Arrays.stream(Outcome.values()).map(model.card()::count).toList())
            .toList(),
        judged.getFirst().size(),
        views,
        "");
  }

  /**
   * Takes the shots on which the first model agrees least with the labels, for as long as there is
   * room.
   */
  static ShotBrowser of(StateEvaluation evaluation) {
    StateTest test = evaluation.test();
    List<StateTest.Run> models = test.runs().stream().filter(run -> !run.baseline()).toList();
    Map<ShotId, List<Double>> accuracies = new TreeMap<>();
    models.forEach(
        model ->
            model
                .shots()
                .forEach(
                    shot ->
                        accuracies
                            .computeIfAbsent(
                                new ShotId(shot.machine(), shot.number()), _ -> new ArrayList<>())
                            .add(
                                StateMatrix.sum(test.classes().size(), Stream.of(shot.confusion()))
                                    .accuracy())));
    List<ShotView> views = new ArrayList<>();
    long values = 0;
    for (Map.Entry<ShotId, List<Double>> shot :
        accuracies.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> each.getValue().getFirst()))
            .toList()) {
      if (values < MOST_VALUES
          && views.size() < MOST_SHOTS
          && evaluation.shots().labels().containsKey(shot.getKey())) {
        views.add(
            ShotView.ofStates(
                evaluation.shots().load(shot.getKey()),
                evaluation.shots().units(),
                evaluation.classifiers().getOrDefault(shot.getKey(), List.of()),
                test.classes(),
                shot.getValue()));
        values += views.getLast().size();
      }
    }
    List<List<Integer>> counts =
        IntStream.range(0, models.size())
            .mapToObj(
                model ->
                    AGREEMENTS.stream()
                        .map(
                            group ->
                                (int)
                                    accuracies.values().stream()
                                        .filter(shot -> agreement(shot.get(model)).equals(group))
                                        .count())
                        .toList())
            .toList();
    return new ShotBrowser(
        models.stream().map(StateTest.Run::name).toList(),
        test.classes(),
        AGREEMENTS,
        counts,
        accuracies.size(),
        views,
        "");
  }

  /** A few shots of each class, and of each finding. */
  static ShotBrowser examples(Shots shots, List<Finding> findings) {
    Map<String, Shots> groups = new LinkedHashMap<>();
    findings.forEach(
        finding ->
            groups.putIfAbsent(
                finding.kind().toString(), shots.keep(Set.copyOf(finding.affected())::contains)));
    groups.put("disruptive", shots.where(Label::isDisruptive));
    groups.put("safe", shots.where(Label::isSafe));
    groups.put("other", shots.where(label -> !label.isDisruptive() && !label.isSafe()));
    List<ShotView> views =
        groups.entrySet().stream()
            .flatMap(
                group ->
                    group.getValue().spread(EXAMPLES).ids().stream()
                        .map(id -> ShotView.example(shots.load(id), shots.units(), group.getKey())))
            .toList();
    return new ShotBrowser(
        List.of("examples"),
        List.of(),
        List.copyOf(groups.keySet()),
        List.of(groups.values().stream().map(Shots::size).toList()),
        0,
        views,
        "");
  }

  /** The same page, in which each browser gives this command for the shot that it shows. */
  public static Report explainedBy(String command, Report report) {
    return new Report(
        report.title(),
        report.subtitle(),
        report.simulated(),
        report.sections().stream()
            .map(
                section ->
                    new Report.Section(
                        section.heading(),
                        section.blocks().stream()
                            .map(
                                block ->
                                    block instanceof ShotBrowser browser
                                        ? browser.with(command)
                                        : block)
                            .toList()))
            .toList());
  }

  private Block with(String command) {
    return new ShotBrowser(models, classes, outcomes, counts, tested, shots, command);
  }

  static String agreement(double accuracy) {
    return AGREEMENTS.get(accuracy >= 0.9 ? 2 : accuracy >= 0.7 ? 1 : 0);
  }

  private static Map<ShotId, ShotView.Judged> byShot(Entry model) {
    return model.folds().stream()
        .flatMap(
            fold -> fold.card().results().stream().map(result -> new ShotView.Judged(fold, result)))
        .collect(Collectors.toMap(each -> each.result().id(), each -> each));
  }

  /** The shots' data, for the template. */
  public String json() {
    record Data(
        List<String> models,
        List<String> outcomes,
        List<String> classes,
        List<List<Integer>> counts,
        List<ShotView> shots) {}
    return Json.embedded(new Data(models, outcomes, classes, counts, shots));
  }

  public int shown() {
    return shots.size();
  }

  public boolean partial() {
    return shown() < tested;
  }

  /** Whether the shots come with outcomes, and are not just examples. */
  public boolean judges() {
    return tested > 0;
  }
}
