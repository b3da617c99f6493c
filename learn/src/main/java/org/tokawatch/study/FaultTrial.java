package org.tokawatch.study;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.SignalFault;
import org.tokawatch.evaluation.StateCard;
import org.tokawatch.evaluation.StateJudge;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/**
 * An evaluation's test shots played again with each input failing in each way, one fault at a time.
 *
 * @param <C> a {@link Scorecard} or a {@link StateCard}
 * @param runs by input, and then by kind of fault
 */
public record FaultTrial<C>(SignalFault.Sizes sizes, long seed, C unharmed, List<Harmed<C>> runs) {
  /** The figures with one fault. */
  public record Harmed<C>(SignalFault fault, C card) {}

  private record WithFault(Predictor predictor, SignalFault fault, long seed)
      implements Job<Shot, Trace> {
    @Override
    public Trace run(Shot shot) {
      return Trace.of(predictor, fault.apply(shot, predictor.plan().sampling(), seed));
    }
  }

  private record WithEachFault(
      Classifier classifier, List<String> classes, List<SignalFault> faults, long seed)
      implements Job<Shot, List<StateTest.Result>> {
    @Override
    public List<StateTest.Result> run(Shot shot) {
      StateJudge judge = new StateJudge(shot, classes, classifier.horizon());
      return faults.stream()
          .map(fault -> fault.apply(shot, classifier.plan().sampling(), seed))
          .map(harmed -> judge.judge(StateTrial.answers(classifier, harmed, classes)))
          .toList();
    }
  }

  /** The evaluation is one that {@link Evaluations#evaluate} made of this predictor. */
  public static FaultTrial<Scorecard> of(
      Predictor predictor,
      Evaluation evaluation,
      SignalFault.Sizes sizes,
      long seed,
      Workers workers) {
    if (evaluation.recalled()) {
      throw allSeen(evaluation.shots());
    }
    Shots shots = evaluation.shots();
    List<SignalFault> faults = faults(predictor, shots, sizes);
    List<Scorer> scorers =
        faults.stream()
            .map(
                fault ->
                    new Scorer(
                        new WithFault(predictor, fault, seed), predictor.alarm().threshold()))
            .toList();
    List<Scorecard> cards =
        Scorecard.of(scorers, shots, evaluation.goal().window(), workers.within("faults"));
    return new FaultTrial<>(
        sizes, seed, evaluation.models().getFirst().card(), paired(faults, cards::get));
  }

  /** The evaluation is one that {@link StateEvaluations#evaluate} made of this classifier. */
  public static FaultTrial<StateCard> of(
      Classifier classifier,
      StateEvaluation evaluation,
      SignalFault.Sizes sizes,
      long seed,
      Workers workers) {
    Shots shots = evaluation.shots().keep(evaluation.classifiers()::containsKey);
    if (shots.size() == 0) {
      throw allSeen(shots);
    }
    List<String> classes = evaluation.test().classes();
    List<SignalFault> faults = faults(classifier, shots, sizes);
    List<List<StateTest.Result>> byShot =
        workers.gather(
            "faults: scoring shots", shots, new WithEachFault(classifier, classes, faults, seed));
    return new FaultTrial<>(
        sizes,
        seed,
        evaluation.entries().getFirst().card(),
        paired(
            faults,
            i -> new StateCard(classes.size(), byShot.stream().map(shot -> shot.get(i)).toList())));
  }

  private static List<SignalFault> faults(Stored predictor, Shots shots, SignalFault.Sizes sizes) {
    List<SignalFault> faults = SignalFault.all(predictor, shots, sizes);
    if (faults.isEmpty()) {
      throw new BadInputException(
          "The predictor reads no measured signal, so none can fail. Leave out --faults.");
    }
    return faults;
  }

  private static <C> List<Harmed<C>> paired(List<SignalFault> faults, IntFunction<C> card) {
    return IntStream.range(0, faults.size())
        .mapToObj(i -> new Harmed<>(faults.get(i), card.apply(i)))
        .toList();
  }

  private static BadInputException allSeen(Shots shots) {
    return new BadInputException(
        "The predictor has seen every labelled shot in "
            + shots.name()
            + ", so faults cannot be tried on them. Give shots that it has not seen, or leave out --faults.");
  }
}
