package org.tokawatch.boundary;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.symbolic.Algebra;
import org.tokawatch.symbolic.Criterion;
import org.tokawatch.symbolic.Form;
import org.tokawatch.symbolic.FormFitter;
import org.tokawatch.symbolic.Notation;
import org.tokawatch.symbolic.SymbolicRegression;
import org.tokawatch.train.Options;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.svm.Svm;

/**
 * The four steps of Murari et al.: choose signals, fit a model of the probability of disruption,
 * place points on one of its contours, and fit an equation to them.
 *
 * @param training the model, and the signals to choose among
 * @param level the probability of the contour
 * @param dimensions 2 or 3 signals; 0 for all of the two or three that are named, or else as the
 *     scan finds
 */
public record BoundarySearch(Training training, double level, Criterion criterion, int dimensions) {
  public static final double PUBLISHED_LEVEL = 0.6;

  private static final int FEWEST_POINTS = 8;
  private static final int FEWEST_DISRUPTIONS = 5;

  /**
   * If an explicit equation keeps less of the model's skill than this, an implicit one is tried
   * too.
   */
  private static final double GOOD = 0.85;

  /** Below this, no equation fits. */
  private static final double POOR = 0.6;

  private record Attempt(
      ContourFit problem,
      FormFitter fitter,
      List<FormFitter.Fitted> front,
      FormFitter.Fitted best,
      double skillKept) {}

  public BoundarySearch {
    BadInputException.requireRange("The contour's probability in percent", 100 * level, 1, 99);
    BadInputException.requireRange(
        "The number of dimensions", dimensions, dimensions == 0 ? 0 : 2, 3);
  }

  /**
   * A family at the settings that suit two or three signals, and leave its probabilities unbiased.
   */
  public static Trainer standIn(String family) {
    Trainer usual = Families.named(family);
    if (usual.isRule()) {
      throw new BadInputException(
          family + " gives no probability, so it has no contour. Use svm or another model.");
    }
    return usual instanceof Svm
        ? new Svm(100, 0.1, 0, 20_000)
        : usual instanceof Boosting
            ? new Boosting(300, 4, 8, 0.05, 20, 1, 1, 1, 63, false, 200_000)
            : usual.forStates();
  }

  /** Everything is chosen and fitted on the split's training shots, and tested on the others. */
  public BoundaryFindings run(Split split) {
    Shots shots = split.train();
    if (training.options().features().isPresent()
        || training.options().scaler() != Options.DEFAULTS.scaler()) {
      throw new BadInputException(
          "A boundary lies in the space of the signals themselves, so it has no settings 'features' and 'scaling'. Leave them out.");
    }
    Training common =
        training
            .with(new EvenLesson.Taught(training.trainer()))
            .with(training.options().with(options -> options.scaler = Scaler.SPAN))
            .pacedBy(shots);
    List<String> named = Catalogue.expand(common.options().signals(), shots.units().keySet());
    boolean given =
        dimensions == 0 ? named.size() == 2 || named.size() == 3 : named.size() == dimensions;
    SignalScan scan =
        given
            ? new SignalScan(named, List.of(), List.of())
            : SignalScan.of(common, shots, dimensions);
    Training taught =
        Horizons.sharpest(level, common.signals(scan.chosen().toArray(String[]::new)), shots);
    Predictor model = taught.fit(shots);
    Landscape landscape = new Landscape(taught.prepare(shots), model.model(), level);
    List<Landscape.Point> contour = landscape.contour();
    int needed = Math.max(FEWEST_DISRUPTIONS, shots.count(Label::isDisruptive) / 12);
    boolean exists = contour.size() >= FEWEST_POINTS && landscape.disruptionsBeyond() >= needed;
    Optional<Attempt> attempt = exists ? bestAttempt(landscape, contour) : Optional.empty();
    Optional<Attempt> found = attempt.filter(each -> each.skillKept >= POOR);

    Map<String, Predictor> predictors = new LinkedHashMap<>();
    Optional<BoundaryFindings.Formula> equation =
        found.map(each -> formula("equation", each, each.best, taught, shots, predictors));
    predictors.put(training.trainer().family(), model);
    Optional<BoundaryFindings.Formula> powerLaw =
        found.flatMap(
            each ->
                powerLaw(each)
                    .map(law -> formula("power law", each, law, taught, shots, predictors)));
    return new BoundaryFindings(
        scan.chosen(),
        scan.tried(),
        level,
        taught.options().horizon().orElseThrow(),
        criterion,
        equation,
        found.isPresent()
            ? Optional.empty()
            : Optional.of(
                exists ? noEquation(attempt) : noContour(landscape, scan.chosen(), needed)),
        found
            .map(
                each ->
                    each.front.stream()
                        .map(
                            fit ->
                                new BoundaryFindings.Alternative(
                                    each.problem
                                        .frontier(fit.expression())
                                        .equation(Notation.TEXT, scan.chosen()),
                                    Algebra.size(
                                        each.problem.frontier(fit.expression()).expression()),
                                    each.problem.shareOfSpan(fit.error()),
                                    fit.score()))
                        .toList())
            .orElse(List.of()),
        powerLaw,
        Evaluations.beside(predictors, taught, split).noting(scan.notes()),
        landscape.disruptionsBeyond(),
        model,
        MapSlice.of(
            landscape,
            contour,
            equation.map(BoundaryFindings.Formula::frontier),
            powerLaw.map(BoundaryFindings.Formula::frontier)));
  }

  private Optional<Attempt> bestAttempt(Landscape landscape, List<Landscape.Point> contour) {
    Optional<Attempt> explicit = ContourFit.explicit(landscape, contour).flatMap(this::attempt);
    double skillKept = explicit.map(Attempt::skillKept).orElse(0.0);
    // Among few disruptions, a closed curve catches a shot or two more by chance.
    return skillKept >= GOOD
        ? explicit
        : attempt(ContourFit.implicit(landscape, contour))
            .filter(
                implicit ->
                    implicit.skillKept
                        > skillKept
                            + (skillKept < POOR ? 0 : 0.1 + 2.0 / landscape.disruptionsBeyond()))
            .or(() -> explicit);
  }

  private Optional<Attempt> attempt(ContourFit problem) {
    FormFitter fitter =
        new FormFitter(problem.observations(), criterion, training.options().seed());
    List<FormFitter.Fitted> front = new SymbolicRegression(fitter, training.workers()).front();
    return front.stream()
        .min(Comparator.comparingDouble(FormFitter.Fitted::score))
        .map(
            best ->
                new Attempt(problem, fitter, front, best, problem.skillKept(best.expression())));
  }

  /** It takes an explicit equation, in signals that are positive. */
  private static Optional<FormFitter.Fitted> powerLaw(Attempt attempt) {
    Form law =
        Form.ofEach(
            attempt.fitter.points().columns().length, Form.Kind.POWER::of, Form.Kind.PRODUCT);
    return Optional.of(law)
        .filter(_ -> attempt.problem.dependent() != ContourFit.IMPLICIT)
        .map(form -> attempt.fitter.polished(attempt.fitter.fit(form, false)))
        .filter(fit -> Double.isFinite(fit.score()));
  }

  private static BoundaryFindings.Formula formula(
      String name,
      Attempt attempt,
      FormFitter.Fitted fit,
      Training taught,
      Shots shots,
      Map<String, Predictor> predictors) {
    Frontier frontier = attempt.problem.frontier(fit.expression());
    Predictor predictor = frontier.predictor(taught, shots);
    predictors.put(name, predictor);
    return BoundaryFindings.Formula.of(
        frontier,
        predictor,
        attempt.problem.shareOfSpan(fit.error()),
        attempt.problem.skillKept(fit.expression()));
  }

  private String noContour(Landscape landscape, List<String> signals, int needed) {
    String reason =
        landscape.highest() < level
            ? "the probability reaches only " + Text.percent(landscape.highest())
            : landscape.disruptionsBeyond() < needed
                ? "only %d of the training disruptions end beyond that level, and it takes %d"
                    .formatted(landscape.disruptionsBeyond(), needed)
                : "too little of it has shots on both sides";
    return "In the space of %s there is no %s contour to fit: %s. No equation is given. Try other --signals, %sor one --cause."
        .formatted(
            Text.some(signals),
            Text.percent(level),
            reason,
            landscape.highest() > 0.2 ? "a lower --level, " : "");
  }

  private String noEquation(Optional<Attempt> attempt) {
    return "No equation fits the %s contour: the best keeps only %s of the model's skill. None is given. Try other --signals or another --level."
        .formatted(Text.percent(level), Text.percent(attempt.map(Attempt::skillKept).orElse(0.0)));
  }
}
