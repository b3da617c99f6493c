package org.tokawatch.boundary;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.Input;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.study.Evaluation;
import org.tokawatch.symbolic.Algebra;
import org.tokawatch.symbolic.Criterion;
import org.tokawatch.symbolic.Notation;

/**
 * What a {@link BoundarySearch} found.
 *
 * @param scan the sets of signals that were tried, the best first; empty if they were given
 * @param horizon ticks within so many seconds of a disruption were taught as disruptive
 * @param problem why there is no equation
 * @param front each is longer than the one before, and fits better
 * @param model the one whose contour it is
 */
public record BoundaryFindings(
    List<String> signals,
    List<Scanned> scan,
    double level,
    double horizon,
    Criterion criterion,
    Optional<Formula> equation,
    Optional<String> problem,
    List<Alternative> front,
    Optional<Formula> powerLaw,
    Evaluation scorecard,
    int disruptionsBeyond,
    @JsonIgnore Predictor model,
    @JsonIgnore List<MapSlice> maps) {
  /**
   * Some signals, with their best on-time rate on validation shots, at false alarms near the
   * budget.
   */
  public record Scanned(List<String> signals, double onTime) {}

  /**
   * An equation on the front. Its error is the distance from the contour, as a share of the
   * signals' span.
   */
  public record Alternative(String text, int size, double error, double criterion) {}

  /** A signal's unit, and its values along the fitted part of the boundary. */
  public record Range(String signal, String unit, double from, double to) {}

  /**
   * A boundary, written out.
   *
   * @param skillKept the share of the model's skill on the training shots that it keeps
   * @param alarmMargin the value of the Python function at which the predictor alarms
   */
  public record Formula(
      String text,
      String disruptive,
      String latex,
      String python,
      List<Range> ranges,
      int size,
      double error,
      double skillKept,
      double alarmMargin,
      @JsonIgnore Frontier frontier,
      @JsonIgnore Predictor predictor) {
    public static Formula of(
        Frontier frontier, Predictor predictor, double error, double skillKept) {
      List<String> names = predictor.plan().features().stream().map(Feature::signal).toList();
      List<Range> ranges =
          IntStream.range(0, names.size())
              .mapToObj(
                  axis ->
                      new Range(
                          names.get(axis),
                          predictor.inputs().stream()
                              .filter(input -> input.name().equals(names.get(axis)))
                              .map(Input::unit)
                              .findFirst()
                              .orElse(Catalogue.unitOf(names.get(axis))),
                          Double.parseDouble(Text.number(frontier.ranges().get(axis).low())),
                          Double.parseDouble(Text.number(frontier.ranges().get(axis).high()))))
              .toList();
      String text = frontier.equation(Notation.TEXT, names);
      return new Formula(
          text,
          frontier.disruptiveSide(names),
          frontier.equation(Notation.LATEX, names),
          frontier.python(names),
          ranges,
          Algebra.size(frontier.expression()),
          error,
          skillKept,
          frontier.marginAt(predictor.alarm().threshold()),
          frontier,
          predictor.with(
              predictor
                  .provenance()
                  .noting(
                      "The boundary is "
                          + text
                          + ". Outside its range a signal counts as at the edge, and a missing one as at its median.")));
    }
  }
}
