package org.tokawatch.boundary;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.model.Model;
import org.tokawatch.train.Target;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;

/**
 * Chooses how near a disruption must be to count. Too long a horizon pulls the contour in from the
 * true limit, and too short a one pushes it out to where plasmas are by the time they end. Either
 * way the disruption follows the crossing less punctually.
 */
final class Horizons {
  /** A contour must catch this share of what the best one does. */
  private static final double COVER = 0.7;

  /**
   * How a contour does as an alarm.
   *
   * @param caught disruptions that cross it, but not prematurely, less the safe shots that do
   * @param scatter the interquartile range of the time from crossing to disruption
   */
  private record Tried(double horizon, int caught, double scatter) {}

  private Horizons() {}

  /** The training with the horizon of the most punctual contour, unless it has one. */
  static Training sharpest(double level, Training given, Shots shots) {
    if (given.options().horizon().isPresent()) {
      return teaching(given, given.options().horizon().getAsDouble());
    }
    TrainingSet set = given.prepare(shots);
    double shortest = Math.min(set.window().min() + given.step(), set.window().max());
    double longest = Math.max(shortest, given.timing().orElseThrow().reach(set.window()) / 1.5);
    List<Tried> tried =
        DoubleStream.iterate(shortest, horizon -> horizon <= longest, horizon -> 2 * horizon)
            .boxed()
            .<Tried>mapMulti(
                (horizon, results) -> {
                  try {
                    results.accept(attempt(teaching(given, horizon), set, horizon, level));
                  } catch (BadInputException e) {
                    // A signal may be lost just before every disruption, and then a longer horizon
                    // can still work.
                    if (2 * horizon > longest) {
                      throw e;
                    }
                  }
                })
            .toList();
    int most = tried.stream().mapToInt(Tried::caught).max().orElseThrow();
    double best =
        tried.stream()
            .filter(each -> each.caught >= Math.min(most, COVER * most))
            .min(Comparator.comparingDouble(Tried::scatter))
            .orElseThrow()
            .horizon;
    return teaching(given, best);
  }

  /**
   * Only ticks at which an alarm would be premature or false are negative, so the contour encloses
   * what is safe.
   */
  private static Training teaching(Training given, double horizon) {
    double far =
        Math.max(horizon, given.timing().orElseThrow().reach(given.goal().window()))
            + 2 * WarningWindow.SLACK;
    return given.with(
        given
            .options()
            .with(
                options -> {
                  options.horizon = OptionalDouble.of(horizon);
                  options.target =
                      Optional.of(
                          new Target(
                              new Target.Span(0, horizon),
                              List.of(new Target.Span(far, Double.POSITIVE_INFINITY))));
                }));
  }

  private static Tried attempt(Training training, TrainingSet set, double horizon, double level) {
    Model model =
        training
            .trainer()
            .fit(
                set.on(set.shots(), set.workers().within("horizon " + Durations.format(horizon)))
                    .teaching(training.options().target().orElseThrow()));
    Scorecard card =
        Scorecard.of(
                List.of(new Scorer(shot -> Trace.ofRisks(set.plan(), model, shot), (float) level)),
                set.shots().spread(600),
                set.window(),
                set.workers())
            .getFirst();
    return new Tried(
        horizon,
        card.count(Outcome.ON_TIME) + card.count(Outcome.TARDY) - card.count(Outcome.FALSE_ALARM),
        card.warnings().at(0.75) - card.warnings().at(0.25));
  }
}
