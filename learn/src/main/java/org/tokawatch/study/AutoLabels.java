package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.StateLabelling;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.feature.Input;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.train.Lesson;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/**
 * States that a classifier gave to the shots that people have not labelled.
 *
 * @param stays those that it was sure of
 * @param review the shots with most rows that it abstained on, which a person's time is best spent
 *     on
 * @param kept how many shots have people's labels, and were left alone
 */
public record AutoLabels(
    Map<ShotId, List<StateLabelFile.Stay>> stays,
    long rows,
    long abstained,
    List<Doubt> review,
    int kept) {
  private static final int TO_REVIEW = 10;

  /** The share of a shot's rows that were left unlabelled. */
  public record Doubt(String machine, long shot, double abstained) {}

  private record Labelled(ShotId id, List<StateLabelFile.Stay> stays, int rows, int abstained) {}

  private record Labeller(Classifier classifier, double leastConfidence)
      implements Job<Shot, Optional<Labelled>> {
    @Override
    public Optional<Labelled> run(Shot shot) {
      return StateLabelling.hasPeoplesStates(shot)
          ? Optional.empty()
          : Optional.of(label(classifier, shot, leastConfidence));
    }
  }

  /**
   * It abstains on each stay in one state whose mean probability is below the given confidence, and
   * where it has no signal to go by.
   */
  public static AutoLabels of(
      Classifier classifier, Shots shots, double leastConfidence, Workers workers) {
    if (classifier.horizon() > 0) {
      throw new BadInputException(
          "This classifier forecasts, and labels are of the present state. Train one without --horizon.");
    }
    Compatibility.check(classifier, shots);
    List<Labelled> done =
        workers.gather("labelling", shots, new Labeller(classifier, leastConfidence)).stream()
            .flatMap(Optional::stream)
            .toList();
    if (done.isEmpty()) {
      throw new BadInputException(
          "Every shot in "
              + shots.name()
              + " already has states, and those are never overwritten. Give shots that have none.");
    }
    return new AutoLabels(
        new TreeMap<>(done.stream().collect(Collectors.toMap(Labelled::id, Labelled::stays))),
        done.stream().mapToLong(Labelled::rows).sum(),
        done.stream().mapToLong(Labelled::abstained).sum(),
        done.stream()
            .filter(shot -> shot.abstained > 0)
            .map(
                shot ->
                    new Doubt(
                        shot.id.machine(), shot.id.number(), shot.abstained / (double) shot.rows))
            .sorted(Comparator.comparingDouble(Doubt::abstained).reversed())
            .limit(TO_REVIEW)
            .toList(),
        shots.size() - done.size());
  }

  private static Labelled label(Classifier classifier, Shot shot, double leastConfidence) {
    StateTrace trace = StateTrace.of(classifier, shot);
    String source = Label.MODEL_MADE + " by " + classifier.origin().family();
    List<StateLabelFile.Stay> stays = new ArrayList<>();
    int abstained = 0;
    IntPredicate seen = sighted(classifier, shot, trace.times());
    for (StateTrace.Stay stay :
        StateTrace.stays(
            IntStream.range(0, trace.times().length)
                .map(row -> seen.test(row) ? trace.states()[row] : Lesson.SKIPPED)
                .toArray())) {
      double confidence =
          stay.state() == Lesson.SKIPPED
              ? 0
              : IntStream.range(stay.from(), stay.to())
                  .mapToDouble(row -> trace.probabilities()[row][stay.state()])
                  .average()
                  .orElseThrow();
      if (confidence >= leastConfidence) {
        stays.add(
            new StateLabelFile.Stay(
                trace.times()[stay.from()],
                trace.times()[stay.to() - 1],
                classifier.rule().classes().get(stay.state()),
                confidence,
                source));
      } else {
        abstained += stay.to() - stay.from();
      }
    }
    return new Labelled(shot.id(), stays, trace.times().length, abstained);
  }

  /**
   * The rows that have a fresh value of the light or, for a classifier that reads none, of any
   * input.
   */
  private static IntPredicate sighted(Classifier classifier, Shot shot, double[] times) {
    List<Input> lights =
        classifier.inputs().stream().filter(classifier.plan()::takesLogarithmOf).toList();
    boolean[] seen = new boolean[times.length];
    for (Input input : lights.isEmpty() ? classifier.inputs() : lights) {
      Signal present =
          shot.signal(input.name())
              .map(Signal::present)
              .orElse(new Signal(new double[0], new float[0]));
      for (int row = 0; row < times.length; row++) {
        int last = present.indexAt(times[row]);
        seen[row] |= last >= 0 && times[row] <= present.times()[last] + input.hold();
      }
    }
    return row -> seen[row];
  }
}
