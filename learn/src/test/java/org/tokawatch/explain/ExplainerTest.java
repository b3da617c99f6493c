package org.tokawatch.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Network;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Layer;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.shot.Label;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

class ExplainerTest {
  /** The signals that measure what crosses its limit, for each of the simulator's causes. */
  private static final Map<String, Set<String>> PLANTED =
      Map.of(
          "locked mode", Set.of("n_equal_1_mode"),
          "density limit", Set.of("n_e"),
          "radiative collapse", Set.of("p_rad"),
          "low q95", Set.of("q95", "ip"),
          "vertical displacement", Set.of("z_cur"));

  private static final Shots TRAINING = Simulator.shots(Machine.MEDIUM, 400, 0).inMemory();
  private static final Shots DISRUPTIONS =
      Simulator.shots(Machine.MEDIUM, 200, 7).where(Label::isDisruptive).inMemory();
  private static final Map<String, Map<String, String>> SETTINGS =
      Map.of(
          "boosting",
              Map.of(
                  "trees",
                  "80",
                  "learning_rate",
                  "0.15",
                  "features",
                  "compact",
                  "feature_share",
                  "0.5",
                  "min_leaf",
                  "20",
                  "l2",
                  "5"),
          "forest", Map.of("trees", "10", "max_rows", "4000"),
          "svm", Map.of("max_rows", "4000"));
  private static final Map<String, Predictor> FITTED = new HashMap<>();

  private static Predictor fitted(String family) {
    return FITTED.computeIfAbsent(
        family,
        _ ->
            Families.configure(
                    List.of(Training.of(Families.named(family))),
                    Objects.requireNonNull(SETTINGS.get(family)))
                .getFirst()
                .warning(WarningWindow.ofMillis(20, 500))
                .step(0.02)
                .falseAlarms(0.05)
                .fit(TRAINING));
  }

  @ParameterizedTest
  @ValueSource(strings = {"boosting", "svm"})
  void namesThePlantedCauseFirstInMostAlarms(String family) {
    List<ExplainedShot> alarms =
        Explainer.of(fitted(family)).explain(DISRUPTIONS, Workers.ONE).alarms();
    List<ExplainedShot> right =
        alarms.stream()
            .filter(
                shot ->
                    PLANTED
                        .getOrDefault(shot.label().cause(), Set.of())
                        .contains(shot.leader().orElse("")))
            .toList();
    assertThat(alarms.size()).isGreaterThanOrEqualTo(10);
    assertThat(2 * right.size()).isGreaterThan(alarms.size());
    assertThat(right.stream().map(shot -> shot.label().cause()).distinct()).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"boosting", "forest"})
  void theSignalsOfTreesSumToTheModelsOwnRisk(String family) {
    Predictor predictor = fitted(family);
    assertThat(predictor.plan().derived()).isNotEmpty();
    Explanation explanation = Explainer.of(predictor).explain(DISRUPTIONS.spread(4), Workers.ONE);
    for (ExplainedShot shot : explanation.shots()) {
      Trace risks = Trace.ofRisks(predictor.plan(), predictor.model(), DISRUPTIONS.load(shot.id()));
      Attributions found = shot.attributions();
      assertThat(found.times()).isNotEmpty();
      for (int tick = 0; tick < found.times().length; tick++) {
        double sum = explanation.baseline() + Arrays.stream(found.values()[tick]).sum();
        assertThat(sum).isCloseTo(found.outputs()[tick], within(1e-9));
        assertThat(family.equals("forest") ? sum : 1 / (1 + Math.exp(-sum)))
            .isCloseTo(
                risks.scores()[Arrays.binarySearch(risks.times(), found.times()[tick])],
                within(1e-5));
      }
      // It only enters ratios, and never changes.
      assertThat(shot.meanSizes()[shot.signals().indexOf("a_minor")])
          .isLessThan(0.01 * Arrays.stream(shot.meanSizes()).sum());
    }
  }

  @Test
  void occlusionBlamesOnlyTheSignalThatTheModelReads() {
    Predictor trained = fitted("boosting");
    FeaturePlan plan =
        trained.plan().only(trained.plan().features().indexOf(Feature.value("z_cur")));
    Network network = new Network(1, 0, List.of(new Layer.Dense(1, false)), new float[] {0.5f, 0});
    int[] inputs =
        plan.sampling().names().stream()
            .mapToInt(trained.plan().sampling().names()::indexOf)
            .toArray();
    Provenance provenance =
        trained
            .provenance()
            .withShots(
                trained.data().shots().stream()
                    .map(
                        shot ->
                            new Fingerprint(
                                shot.number(),
                                0,
                                0,
                                0,
                                0,
                                Arrays.stream(inputs).mapToObj(shot.medians()::get).toList(),
                                false))
                    .toList());
    ExplainedShot shot =
        Explainer.of(new Predictor(plan, network, trained.alarm(), provenance))
            .explain(DISRUPTIONS.spread(1), Workers.ONE)
            .shots()
            .getFirst();
    Attributions found = shot.attributions();
    double[] height = found.of(shot.signals().indexOf("z_cur"));
    assertThat(found.of(shot.signals().indexOf("ip"))).containsOnly(0);
    // The model is linear, so what is left of its output is that of the quiet value.
    for (int tick = 1; tick < height.length; tick++) {
      assertThat(found.outputs()[tick] - height[tick])
          .isCloseTo(found.outputs()[0] - height[0], within(1e-3));
    }
    assertThat(shot.meanSizes()[shot.signals().indexOf("z_cur")]).isPositive();
    assertThat(shot.attention()).isEmpty();
  }

  /** With no weights, only the penalty on distance is left: a slope of 2^-8 for a single head. */
  @ParameterizedTest
  @ValueSource(ints = {0, 37})
  void attentionWithoutWeightsFallsWithDistance(int window) {
    Predictor trained = fitted("boosting");
    int width = trained.plan().width();
    int reach = 20;
    List<Layer> layers =
        List.of(
            new Layer.Dense(16, false), new Layer.Attention(1, reach), new Layer.Dense(1, false));
    int weights = Graph.of(width, layers, Graph.Mode.STREAM, 1, 1).places().length;
    Network network = new Network(width, window, layers, new float[weights]);
    AttentionMap map =
        Explainer.of(new Predictor(trained.plan(), network, trained.alarm(), trained.provenance()))
            .explain(DISRUPTIONS.spread(1), Workers.ONE)
            .shots()
            .getFirst()
            .attention()
            .orElseThrow();
    double[] falling =
        IntStream.range(0, reach).mapToDouble(back -> Math.exp(-back / 256.0)).toArray();
    double total = Arrays.stream(falling).sum();
    assertThat(map.weights()[map.times().length - 1])
        .containsExactly(
            Arrays.stream(falling).map(weight -> weight / total).toArray(), within(1e-5));
    assertThat(Arrays.stream(map.weights()[0]).sum()).isCloseTo(1, within(1e-5));
  }
}
