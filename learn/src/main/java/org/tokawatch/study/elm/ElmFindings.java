package org.tokawatch.study.elm;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;
import org.tokawatch.explain.Importance;
import org.tokawatch.search.Trial;
import org.tokawatch.study.StateEvaluation;

/**
 * What {@link ElmStudy} found.
 *
 * @param byShot the forest and the network on shots that they did not see
 * @param pointWise the same on random samples of the shots that they did see, which leaks
 * @param selection the best trial with each number of signals
 * @param values for each state, a sample of the signals whose distributions the paper discusses
 * @param students the labeller, then the models that learned from its labels, on the original test
 *     labels
 * @param forecasts from the controls alone; empty when the data has none
 */
public record ElmFindings(
    StateEvaluation byShot,
    List<Leaky> pointWise,
    List<Trial> selection,
    List<Importance> importance,
    List<Place> embedding,
    @JsonIgnore Map<String, Map<String, double[]>> values,
    Grown grown,
    StateEvaluation students,
    List<String> controls,
    List<StateEvaluation> forecasts) {

  /** A model under the point-wise split. */
  public record Leaky(String model, double accuracy, double kappa) {}

  /** A sample in the t-SNE plane. */
  public record Place(String state, double x, double y) {}

  /** How far auto-labelling grew the training set. */
  public record Grown(int labelledShots, int modelLabelledShots, long rows, long abstained) {}
}
