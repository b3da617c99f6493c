package org.tokawatch.train.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.train.Series;
import org.tokawatch.work.Workers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Against the fixture that {@code bench/pytorch_oracle.py} writes. Weights and inputs come from one
 * formula on both sides.
 */
class PyTorchTest {
  private static final int INPUTS = 5;
  private static final int STEPS = 50;
  private static final Schedule ADAM = new Schedule(1, 1, 1, 0.01, 0.1, 0.05, 1, 0, 0, 0);
  private static final JsonNode EXPECTED =
      new JsonMapper().readTree(PyTorchTest.class.getResourceAsStream("pytorch.json"));

  static Stream<NetworkTrainer> networks() {
    return Stream.of(
        new Lstm(22, 2, 0, 0, ADAM),
        new Transformer(32, 2, 2, 9, 0, ADAM),
        new Tcn(12, 3, 3, 0, ADAM),
        new CnnBilstm(12, 7, 2, 10, 0, ADAM));
  }

  private static float[] numbers(int count, double size) {
    float[] numbers = new float[count];
    IntStream.range(0, count)
        .forEach(i -> numbers[i] = (float) (size * Math.sin(1 + i + 0.37 * i * (i % 101))));
    return numbers;
  }

  private static void assertStreams(Network network, JsonNode risks) {
    Model.Runner runner = network.runner();
    float[] inputs = numbers(STEPS * INPUTS, 1.5);
    for (int step = 0; step < STEPS; step++) {
      double risk = runner.risk(Arrays.copyOfRange(inputs, step * INPUTS, (step + 1) * INPUTS));
      assertThat(Math.log(risk / (1 - risk))).isCloseTo(risks.get(step).asDouble(), within(1e-4));
    }
  }

  /** PyTorch sees the whole sequence at once, and ours is streamed a tick at a time. */
  @ParameterizedTest
  @MethodSource("networks")
  void logOddsMatchBeforeAndAfterThreeUpdates(NetworkTrainer trainer) {
    int window = trainer.slidingWindow();
    CpuLearner learner =
        new CpuLearner(
            new Course(INPUTS, trainer.layers(1), window > 0 ? window : STEPS, 1, ADAM, 0),
            Workers.all());
    float[] weights = learner.layout().padded(numbers(learner.layout().places().length, 0.4));
    System.arraycopy(weights, 0, learner.weights(), 0, weights.length);
    assertStreams(learner.network(window), EXPECTED.get(trainer.family()).get("before"));

    Series series = new Series(numbers(STEPS * INPUTS, 1.5), new byte[STEPS], new float[STEPS]);
    IntStream.range(0, STEPS)
        .forEach(step -> series.labels()[step] = (byte) (step % 3 == 0 ? 1 : 0));
    Arrays.fill(series.weights(), 1);
    List<Segment> batch =
        window == 0
            ? List.of(new Segment(series, 0, 0, STEPS))
            : IntStream.range(0, STEPS)
                .mapToObj(step -> new Segment(series, step + 1 - window, step, step + 1))
                .toList();
    for (JsonNode loss : EXPECTED.get(trainer.family()).get("losses")) {
      assertThat(learner.learn(batch, ADAM.learningRate()))
          .isCloseTo(loss.asDouble(), within(1e-4));
    }
  }
}
