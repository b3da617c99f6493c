package org.tokawatch.boundary;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Expression;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.symbolic.Algebra;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.symbolic.Notation;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Scaler;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;

/**
 * A boundary as an equation, in the signals' own units.
 *
 * @param expression equals the dependent signal on the boundary or, if there is none, zero
 * @param dependent an index of the signals, or -1
 * @param side 1 if the plasma is disruptive above the boundary, and -1 if below
 * @param scale a distance from the boundary that is neither small nor large
 * @param ranges where each signal was when the equation was fitted
 * @param usual each signal's median
 */
public record Frontier(
    Expression expression,
    int dependent,
    int side,
    double scale,
    List<Bounds> ranges,
    float[] usual) {
  /** Positive on the disruptive side. */
  private Expression margin() {
    Expression signal = dependent < 0 ? expression : new Expression.Variable(dependent);
    return dependent < 0
        ? signal
        : new Expression.Operation(
            Expression.Operator.SUBTRACT,
            side > 0 ? signal : expression,
            side > 0 ? expression : signal);
  }

  /**
   * The dependent signal has no range to keep to, so the further beyond the boundary, the higher
   * the risk.
   */
  public Equation model() {
    Equation model =
        new Equation(
            Notation.TEXT.write(
                new Expression.Operation(
                    Expression.Operator.DIVIDE, margin(), Algebra.number(scale)),
                Equation.variables(usual.length)),
            new float[usual.length],
            new float[usual.length],
            usual);
    for (int axis = 0; axis < usual.length; axis++) {
      model.lowest()[axis] = axis == dependent ? -Float.MAX_VALUE : (float) ranges.get(axis).low();
      model.highest()[axis] = axis == dependent ? Float.MAX_VALUE : (float) ranges.get(axis).high();
    }
    return model;
  }

  /** A predictor with a threshold like any other's. The training names the signals, in order. */
  public Predictor predictor(Training training, Shots shots) {
    return training
        .with(new Given(model()))
        .with(training.options().with(options -> options.scaler = Scaler.NONE))
        .fit(shots);
  }

  private record Given(@JsonIgnore Equation equation) implements Trainer {
    @Override
    public String family() {
      return "equation";
    }

    @Override
    public FeatureSet features() {
      return FeatureSet.VALUES;
    }

    @Override
    public Model fit(TrainingSet set) {
      return equation;
    }

    @Override
    public boolean isRule() {
      return true;
    }

    /** A signal far past the boundary must not count as missing, and so as quiet. */
    @Override
    public boolean takesAnyValue() {
      return true;
    }
  }

  /** The margin, in the dependent signal's unit, at which a predictor of this equation alarms. */
  double marginAt(float threshold) {
    return scale * new OneFeature(1, 0, true).valueAt(Math.clamp(threshold, 1e-6f, 1 - 1e-6f));
  }

  String equation(Notation notation, List<String> names) {
    return dependent < 0
        ? notation.write(expression, names) + " = 0"
        : notation.name(names, dependent) + " = " + notation.write(expression, names);
  }

  String disruptiveSide(List<String> names) {
    return dependent < 0
        ? "where the left side is positive"
        : "where " + names.get(dependent) + " is " + (side > 0 ? "above" : "below") + " this";
  }

  /** A function of the signals, which takes NumPy arrays. */
  String python(List<String> names) {
    List<String> arguments =
        IntStream.range(0, names.size())
            .mapToObj(axis -> Notation.PYTHON.name(names, axis))
            .toList();
    Stream<String> clips =
        IntStream.range(0, names.size())
            .mapToObj(
                axis -> {
                  String name = arguments.get(axis);
                  String unsigned =
                      Catalogue.find(names.get(axis)).filter(Catalogue.Entry::magnitude).isPresent()
                          ? "np.abs(" + name + ")"
                          : name;
                  String filled =
                      "np.nan_to_num(%s, nan=%s)".formatted(unsigned, Text.number(usual[axis]));
                  return "    "
                      + name
                      + " = "
                      + (axis == dependent
                          ? filled
                          : "np.clip(%s, %s, %s)"
                              .formatted(
                                  filled,
                                  Text.number(ranges.get(axis).low()),
                                  Text.number(ranges.get(axis).high())));
                });
    return Stream.of(
            Stream.of(
                "import numpy as np",
                "",
                "",
                "def margin(" + String.join(", ", arguments) + "):",
                "    \"\"\"Zero on the boundary, and positive on its disruptive side. Units are SI.\"\"\""),
            clips,
            Stream.of("    return " + Notation.PYTHON.write(margin(), names), ""))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }
}
