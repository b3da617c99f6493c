package org.tokawatch.boundary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evolve.FeatureBank;
import org.tokawatch.feature.Feature;
import org.tokawatch.shot.Label;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.svm.Tiers;

/**
 * Looks for the signals in whose space a small SVM does best on validation shots.
 *
 * @param tried every set that was tried, the best first
 */
record SignalScan(List<String> chosen, List<BoundaryFindings.Scanned> tried, List<String> notes) {
  /** Each of so many of the best single signals is paired with every other. */
  private static final int LEADERS = 5;

  /** A third signal must bring this many standard errors more of the disruptions. */
  private static final double CLEAR_GAIN = 3;

  /** For two or three signals or, given 0, three only if they do clearly better. */
  static SignalScan of(Training training, Shots shots, int dimensions) {
    List<String> notes = new ArrayList<>();
    TrainingSet set = training.prepare(shots, notes::add);
    List<String> names = set.plan().features().stream().map(Feature::signal).toList();
    if (names.size() < Math.max(2, dimensions)) {
      throw new BadInputException(
          "A boundary takes %d signals, and there is only %s. Add to --signals, or to the data. %s"
              .formatted(Math.max(2, dimensions), Text.some(names), String.join(" ", notes))
              .strip());
    }
    int every =
        (int)
            Math.max(
                1, training.timing().orElseThrow().reach(set.window()) / 100 / training.step());
    Tiers tiers = new Tiers(new Svm(3, 0.5, 0.5, FeatureBank.ROWS), 1, 1, true, every, 1);
    FeatureBank bank = FeatureBank.of(set, tiers);
    Function<Stream<List<String>>, List<BoundaryFindings.Scanned>> rank =
        sets ->
            set
                .workers()
                .map(
                    "scanning signals",
                    sets.toList(),
                    signals ->
                        new BoundaryFindings.Scanned(
                            signals,
                            bank.fitness(
                                signals.stream().mapToInt(names::indexOf).toArray(),
                                tiers,
                                Points.ON_TIME)))
                .stream()
                .sorted(Comparator.comparingDouble(each -> -each.onTime()))
                .toList();

    List<BoundaryFindings.Scanned> singles = rank.apply(names.stream().map(List::of));
    List<String> order = singles.stream().map(each -> each.signals().getFirst()).toList();
    List<BoundaryFindings.Scanned> pairs =
        rank.apply(
            order.stream()
                .limit(LEADERS)
                .flatMap(
                    first ->
                        order.stream()
                            .skip(order.indexOf(first) + 1L)
                            .map(second -> List.of(first, second))));
    BoundaryFindings.Scanned pair = pairs.getFirst();
    List<BoundaryFindings.Scanned> triples =
        rank.apply(
            order.stream()
                .filter(third -> dimensions != 2 && !pair.signals().contains(third))
                .map(third -> List.of(pair.signals().getFirst(), pair.signals().getLast(), third)));
    double error = Math.sqrt(0.25 / set.shots().count(Label::isDisruptive));
    boolean three =
        !triples.isEmpty()
            && (dimensions == 3
                || triples.getFirst().onTime()
                    > pair.onTime() + Math.max(0.25, CLEAR_GAIN * error));
    return new SignalScan(
        (three ? triples.getFirst() : pair).signals(),
        Stream.of(singles, pairs, triples)
            .flatMap(List::stream)
            .sorted(Comparator.comparingDouble(each -> -each.onTime()))
            .toList(),
        notes.stream().filter(note -> note.startsWith("Left out")).toList());
  }
}
