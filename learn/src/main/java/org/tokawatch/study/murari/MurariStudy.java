package org.tokawatch.study.murari;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.BoundarySearch;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.study.StudySetup;
import org.tokawatch.symbolic.Criterion;
import org.tokawatch.train.Training;

/**
 * Murari et al., "Investigating the Physics of the Tokamak Operational Boundaries using Machine
 * Learning Tools".
 */
public final class MurariStudy {
  private static final List<String> PLANE = List.of(ModeScaling.MODE, "li");
  private static final List<String> SURFACE = List.of(ModeScaling.MODE, "li", "q95");
  private static final int FEWEST_DISRUPTIONS = 12;
  private static final double JET_FLOOR = 750e3;

  /** A machine whose typical shot reaches this has JET's floor. */
  private static final double JET_CURRENT = 2e6;

  private final Shots shots;
  private final Split split;
  private final Training training;

  public MurariStudy(Shots given, StudySetup setup) {
    shots =
        StudySetup.withDisruptions(
            given.usable().where(label -> !label.mitigated()), FEWEST_DISRUPTIONS);
    split = setup.split(shots, 0.3);
    double typical =
        Quantiles.of(
                shots.spread(200).ids(),
                id -> Current.of(shots.load(id)).map(Current::peak).orElse(Float.NaN))
            .median();
    Training common = setup.judgedAsIn("murari", shots).with(BoundarySearch.standIn("svm"));
    training =
        Families.configure(
                List.of(
                    common.with(
                        common
                            .options()
                            .with(
                                options ->
                                    options.floor =
                                        typical > 0
                                            ? OptionalDouble.of(
                                                JET_FLOOR * Math.min(1, typical / JET_CURRENT))
                                            : OptionalDouble.empty()))),
                setup.settings())
            .getFirst();
  }

  /**
   * About as many shots as the paper has. As there, its disruptions are those that a locked mode
   * precedes.
   */
  public static Shots simulated(long seed) {
    return Simulator.shots(Machine.LARGE, 2000, seed)
        .thinned(Label::isSafe, 1020)
        .ofCause("locked mode")
        .mapped(shot -> shot.withSignals((_, signal) -> signal.every(5)))
        .inMemory();
  }

  public MurariFindings run() {
    List<String> usable = training.usableSignals(split.train());
    BoundaryFindings plane = search("plane", usable.containsAll(PLANE) ? PLANE : usable, 2);
    Optional<BoundaryFindings> surface =
        Optional.of(usable.containsAll(SURFACE) ? SURFACE : usable)
            .filter(signals -> signals.size() > 2)
            .map(signals -> search("surface", signals, 3));
    Optional<BoundaryFindings.Formula> scaling =
        usable.contains(ModeScaling.MODE)
            ? ModeScaling.fit(training, split.train())
            : Optional.empty();

    Map<String, Scorer> thresholds = new LinkedHashMap<>();
    IntStream.rangeClosed(2, 9)
        .forEach(
            tenths ->
                thresholds.put("svm at " + 10 * tenths + "%", at(plane.model(), tenths / 10.0)));
    plane
        .equation()
        .ifPresent(
            equation ->
                thresholds.put("equation of the 60% contour", at(equation.predictor(), 0.5)));
    Map<String, Scorer> laws = new LinkedHashMap<>();
    scaling.ifPresent(
        law -> {
          laws.put("power law, as fitted", at(law.predictor(), 0.5));
          laws.put("power law, at our threshold", Scorer.of(law.predictor()));
        });
    surface.ifPresent(
        found -> {
          found
              .equation()
              .ifPresent(
                  equation -> {
                    laws.put("free-form equation, as fitted", at(equation.predictor(), 0.5));
                    laws.put(
                        "free-form equation, at our threshold", Scorer.of(equation.predictor()));
                  });
          laws.put("svm at 60%", at(found.model(), found.level()));
        });
    return new MurariFindings(
        plane
            .model()
            .plan()
            .sampling()
            .arming()
            .map(arming -> (double) arming.floor())
            .orElse(Double.NaN),
        shots.count(Label::isDisruptive),
        shots.count(Label::isSafe),
        plane,
        rows(thresholds),
        surface,
        scaling,
        rows(laws),
        SignalRows.classic(training, shots));
  }

  private BoundaryFindings search(String part, List<String> signals, int dimensions) {
    return new BoundarySearch(
            training.signals(signals.toArray(String[]::new)).with(training.workers().within(part)),
            BoundarySearch.PUBLISHED_LEVEL,
            Criterion.BIC,
            dimensions)
        .run(split);
  }

  private static Scorer at(Predictor predictor, double threshold) {
    return Scorer.of(predictor.with(predictor.alarm().withThreshold((float) threshold)));
  }

  private List<MurariFindings.Row> rows(Map<String, Scorer> scorers) {
    Iterator<Scorecard> cards =
        Scorecard.of(
                List.copyOf(scorers.values()),
                split.test(),
                training.goal().window(),
                training.workers())
            .iterator();
    return scorers.keySet().stream()
        .map(name -> MurariFindings.Row.of(name, cards.next()))
        .toList();
  }
}
