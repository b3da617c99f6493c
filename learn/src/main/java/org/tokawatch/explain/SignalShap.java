package org.tokawatch.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.TreeEnsemble;

/**
 * The Shapley values of the trees' features, gathered into the inputs. A feature of a derived
 * signal is shared among that signal's inputs, in proportion to how far it moves when each of them
 * is made quiet. So the sum is kept.
 */
final class SignalShap implements Attributor {
  private final FeaturePlan plan;
  private final TreeEnsemble model;
  private final QuietPlasma quiet;
  private final List<float[]> backgrounds;
  private final int[][] sources; // [feature]: the inputs that it is computed from
  private final int[] shared; // the inputs of the features that have several

  SignalShap(FeaturePlan plan, TreeEnsemble model, QuietPlasma quiet) {
    this.plan = plan;
    this.model = model;
    this.quiet = quiet;
    backgrounds = quiet.backgrounds();
    sources =
        plan.features().stream()
            .map(feature -> inputsOf(feature.signal()).distinct().toArray())
            .toArray(int[][]::new);
    shared =
        Arrays.stream(sources)
            .filter(inputs -> inputs.length > 1)
            .flatMapToInt(Arrays::stream)
            .distinct()
            .toArray();
  }

  private IntStream inputsOf(String signal) {
    int input = plan.sampling().names().indexOf(signal);
    return input >= 0
        ? IntStream.of(input)
        : plan.derived().stream()
            .filter(derived -> derived.name().equals(signal))
            .flatMap(derived -> derived.needs().stream())
            .flatMapToInt(this::inputsOf);
  }

  @Override
  public double baseline() {
    return new TreeShap(model, backgrounds).baseline();
  }

  @Override
  public Attributions attribute(Moments moments) {
    int inputs = plan.sampling().inputs().size();
    float[][][] occluded = new float[moments.times().length][inputs][];
    for (int input : shared) {
      quiet.occlude(
          moments.rows(),
          input,
          moments.times(),
          (time, features) -> occluded[moments.indexOf(time)][input] = features.get().clone());
    }
    TreeShap shap = new TreeShap(model, backgrounds);
    Attributions found = Attributions.zeros(moments.times(), inputs);
    moments.play(
        plan,
        (time, features) -> {
          int tick = moments.indexOf(time);
          if (tick >= 0) {
            float[] row = features.get();
            found.outputs()[tick] = shap.output(row);
            gather(shap.values(row), row, occluded[tick], found.values()[tick]);
          }
        });
    return found;
  }

  private void gather(double[] values, float[] row, float[][] occluded, double[] byInput) {
    for (int feature = 0; feature < values.length; feature++) {
      int[] inputs = sources[feature];
      double[] moves = new double[inputs.length];
      double total = 0;
      for (int i = 0; inputs.length > 1 && i < inputs.length; i++) {
        float[] without = occluded[inputs[i]];
        moves[i] = without == null ? 0 : move(row[feature], without[feature]);
        total += moves[i];
      }
      for (int i = 0; i < inputs.length; i++) {
        byInput[inputs[i]] +=
            values[feature] * (total > 0 ? moves[i] / total : 1.0 / inputs.length);
      }
    }
  }

  /** An input whose loss made the feature go missing takes all of it. */
  private static double move(float from, float to) {
    if (Float.isFinite(from) && Float.isFinite(to)) {
      return Math.abs((double) from - to);
    }
    return Float.isFinite(from) == Float.isFinite(to) ? 0 : Float.MAX_VALUE;
  }
}
