package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.StateJudge;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.kernel.Floats;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.StateCensus;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/**
 * Gathers the results of classifiers, and of their baselines, on one set of test shots after
 * another.
 */
final class StateTrial {
  private final Shots shots;
  private final List<String> classes;
  private final Workers workers;
  private final Map<String, StateTest.Run> runs = new LinkedHashMap<>();
  private final Map<ShotId, List<Classifier>> classifiers = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private double horizon;

  private record Answers(String name, boolean baseline, int[] states) {}

  /** The classes are all that either side has. */
  StateTrial(Shots shots, Collection<String> classes, Workers workers) {
    this.shots = shots;
    this.classes = List.copyOf(new TreeSet<>(classes));
    this.workers = workers;
    notes.addAll(shots.notes());
    StateCensus.requireDistinct(this.classes, shots.name() + ", with the training shots");
  }

  /** Tests classifiers with one horizon on those of the shots that none was fitted on. */
  void add(Map<String, Classifier> named, Shots given) {
    Shots test = given;
    for (Classifier classifier : named.values()) {
      Fingerprints.Unseen unseen =
          Fingerprints.unseen(
              classifier.plan().sampling(), classifier.origin().data().shots(), test, workers);
      test = unseen.shots();
      notes.addAll(unseen.notes());
      horizon = classifier.horizon();
      classes.stream()
          .filter(state -> !classifier.rule().classes().contains(state))
          .forEach(
              state ->
                  notes.add(
                      "The state '"
                          + state
                          + "' was absent from the training shots, so it is never predicted, and its samples count as wrong."));
      if (classifier.origin().data().labels().contains(Label.MODEL_MADE)) {
        notes.add(
            "Some training shots were model-labelled. If their labeller saw the test shots, these figures are flattered.");
      }
      if (classifier.plan().offline()) {
        notes.add(
            classifier.origin().family()
                + " is offline: it sees the whole shot, and its figures say nothing about live use.");
      }
    }
    if (test.size() < given.size()) {
      notes.add(
          "Left out: "
              + Text.count(given.size() - test.size(), "shot")
              + " that the classifier was trained on.");
    }
    test.ids().forEach(id -> classifiers.put(id, List.copyOf(named.values())));
    for (List<StateTest.Run> ofShot :
        workers.gather(
            "scoring shots", test, new Judging(new LinkedHashMap<>(named), classes, horizon))) {
      ofShot.forEach(
          run ->
              runs.computeIfAbsent(
                      run.name(),
                      name -> new StateTest.Run(name, run.baseline(), new ArrayList<>()))
                  .shots()
                  .addAll(run.shots()));
    }
  }

  private record Judging(Map<String, Classifier> named, List<String> classes, double horizon)
      implements Job<Shot, List<StateTest.Run>> {
    @Override
    public List<StateTest.Run> run(Shot shot) {
      StateJudge judge = new StateJudge(shot, classes, horizon);
      List<Answers> answers = new ArrayList<>();
      named.forEach(
          (name, classifier) ->
              answers.add(new Answers(name, false, answers(classifier, shot, classes))));
      Classifier first = named.values().iterator().next();
      Classifier.Origin origin = first.origin();
      int rows = judge.present().length;
      answers.add(
          new Answers(
              "commonest class",
              true,
              renamed(
                  first,
                  IntStream.range(0, rows)
                      .map(_ -> Floats.indexOfLargest(first.rule().priors())))));
      answers.add(
          new Answers(
              "position in the file",
              true,
              renamed(
                  first,
                  IntStream.range(0, rows)
                      .map(
                          row ->
                              origin
                                  .byPosition()[
                                  Math.min(
                                      row / origin.stretch(), origin.byPosition().length - 1)]))));
      origin
          .present()
          .ifPresent(
              present -> {
                answers.add(
                    new Answers(
                        "the true state persists",
                        true,
                        Arrays.stream(judge.present()).map(state -> Math.max(0, state)).toArray()));
                answers.add(
                    new Answers(
                        "the predicted state persists", true, answers(present, shot, classes)));
              });
      return answers.stream()
          .map(
              each ->
                  new StateTest.Run(each.name, each.baseline, List.of(judge.judge(each.states))))
          .toList();
    }

    private int[] renamed(Classifier classifier, IntStream states) {
      return StateTrial.renamed(classifier, states, classes);
    }
  }

  /** The classifier's answer at each row, as an index of these classes. */
  static int[] answers(Classifier classifier, Shot shot, List<String> classes) {
    return renamed(classifier, Arrays.stream(StateTrace.of(classifier, shot).states()), classes);
  }

  private static int[] renamed(Classifier classifier, IntStream states, List<String> classes) {
    int[] indices = classifier.rule().classes().stream().mapToInt(classes::indexOf).toArray();
    return states.map(state -> indices[state]).toArray();
  }

  /** Empty when every shot was a training shot. */
  Optional<StateEvaluation> finish(String tested) {
    if (runs.isEmpty()) {
      return Optional.empty();
    }
    StateTest test =
        new StateTest(
            tested,
            shots.keep(classifiers::containsKey).stateSources(),
            classes,
            horizon,
            List.copyOf(runs.values()),
            List.copyOf(notes));
    if (test.runs().getFirst().shots().stream()
        .allMatch(shot -> shot.confusion().stream().allMatch(rows -> rows == 0))) {
      throw new BadInputException(
          "The horizon, %s, is longer than the labelled part of every test shot in %s. Give longer shots."
              .formatted(Durations.format(horizon), shots.name()));
    }
    return Optional.of(new StateEvaluation(shots, test, classifiers));
  }
}
