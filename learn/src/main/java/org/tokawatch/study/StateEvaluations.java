package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.train.StateCensus;
import org.tokawatch.work.Piece;
import org.tokawatch.work.Workers;

/** The ways to find out how good classifiers of states are. Splits are always by shot. */
public final class StateEvaluations {
  private StateEvaluations() {}

  private record StateFit(StateMethod method, Shots shots) implements Piece<Classifier> {
    @Override
    public Classifier run() {
      return method.fit(shots);
    }
  }

  /** Fits each method on each split's training shots, and tests it on the others. */
  public static StateEvaluation compare(
      List<StateMethod> methods, Shots shots, List<Split> splits) {
    Workers workers = methods.getFirst().workers();
    Shots firstTrain = splits.getFirst().train();
    StateTrial trial =
        new StateTrial(
            shots,
            Stream.of(shots, firstTrain)
                .flatMap(part -> StateCensus.of(part, workers).classes().stream())
                .toList(),
            workers);
    List<StateFit> fits = new ArrayList<>();
    for (int fold = 0; fold < splits.size(); fold++) {
      String place = splits.size() > 1 ? "fold " + (fold + 1) + ": " : "";
      for (StateMethod method : methods) {
        fits.add(new StateFit(method.within(place + method.name()), splits.get(fold).train()));
      }
    }
    Iterator<Classifier> classifiers = Piece.spread("fitting", fits, workers);
    for (int fold = 0; fold < splits.size(); fold++) {
      Map<String, Classifier> fitted = new LinkedHashMap<>();
      for (StateMethod method : methods) {
        Classifier classifier = classifiers.next();
        if (!firstTrain.name().equals(shots.name())) {
          Compatibility.check(classifier, shots);
        }
        fitted.put(method.name(), classifier);
      }
      trial.add(fitted, splits.get(fold).test());
    }
    return trial.finish(splits.getFirst().description()).orElseThrow(() -> allSeen(shots));
  }

  /**
   * Fits on all the shots, and stores with the classifier how a twin did on the split's test shots.
   */
  public static Classifier trainAndTest(StateMethod method, Shots shots, Split split) {
    Classifier classifier = method.within("all shots").fit(shots);
    try {
      return classifier.with(
          List.of(),
          Optional.of(
              compare(List.of(method.within("held-out test")), shots, List.of(split)).test()));
    } catch (BadInputException e) {
      return classifier.with(List.of(Evaluations.untested(split, e)), Optional.empty());
    }
  }

  /** Tests on the shots that the classifier has not seen or, with none, recalls its stored test. */
  public static StateEvaluation evaluate(Classifier classifier, Shots shots, Workers workers) {
    Compatibility.check(classifier, shots);
    StateTrial trial =
        trial(
            Map.of(classifier.origin().family(), classifier),
            shots.delayedAsIn(classifier.origin().data().availability()),
            workers);
    String why =
        "The classifier was trained on every labelled shot in "
            + shots.name()
            + ", so a test on them would flatter it.";
    return trial
        .finish("all those that the classifier was not trained on")
        .orElseGet(
            () -> {
              StateTest stored =
                  classifier
                      .origin()
                      .heldOut()
                      .orElseThrow(
                          () ->
                              new BadInputException(
                                  why + " It stores no figures. Give shots that it has not seen."));
              List<String> notes =
                  Stream.concat(
                          Stream.of(
                              why
                                  + " These are the held-out figures that were stored when it was trained."),
                          stored.notes().stream())
                      .toList();
              return new StateEvaluation(
                  shots,
                  new StateTest(
                      stored.tested(),
                      stored.labels(),
                      stored.classes(),
                      stored.horizon(),
                      stored.runs(),
                      notes),
                  Map.of());
            });
  }

  /** Tests classifiers that are already fitted, by name. */
  public static StateEvaluation test(
      Map<String, Classifier> classifiers, Shots shots, String tested, Workers workers) {
    return trial(classifiers, shots, workers).finish(tested).orElseThrow(() -> allSeen(shots));
  }

  private static StateTrial trial(
      Map<String, Classifier> classifiers, Shots shots, Workers workers) {
    StateCensus census = StateCensus.of(shots, workers);
    Shots test = StateCensus.testable(census.shots());
    StateTrial trial =
        new StateTrial(
            test,
            Stream.concat(
                    classifiers.values().stream()
                        .flatMap(classifier -> classifier.rule().classes().stream()),
                    census.classes().stream())
                .toList(),
            workers);
    trial.add(classifiers, test);
    return trial;
  }

  private static BadInputException allSeen(Shots shots) {
    return new BadInputException(
        "Every test shot in " + shots.name() + " is among the training shots. Test on others.");
  }

  /** Splits the {@link StateCensus#testable} shots. The others are always trained on. */
  public static List<Split> splits(Shots shots, Function<Shots, List<Split>> splitter) {
    return splitter.apply(StateCensus.testable(shots)).stream()
        .map(split -> new Split(shots.without(split.test()), split.test(), split.description()))
        .toList();
  }
}
