package org.tokawatch.train.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.net.Layer;
import org.tokawatch.net.WeightBlock;
import org.tokawatch.train.Series;
import org.tokawatch.work.Workers;

/** Each layer's gradient against central differences of the loss. */
class GradientTest {
  private static final int INPUTS = 5;
  private static final int STEPS = 37;

  static Stream<List<Layer>> layers() {
    Layer embed = new Layer.Dense(32, false);
    return Stream.of(
        List.of(new Layer.Dense(7, true)),
        List.of(embed, new Layer.Convolution(9, 3, 2, true)),
        List.of(
            new Layer.Convolution(6, 5, 1, false),
            new Layer.Convolution(9, 3, 1, false),
            new Layer.LastStep()),
        List.of(embed, new Layer.Lstm(22, false)),
        List.of(embed, new Layer.Lstm(6, true), new Layer.Lstm(5, true), new Layer.AttentionPool()),
        List.of(embed, new Layer.Norm()),
        List.of(embed, new Layer.Attention(2, 9)),
        List.of(embed, new Layer.Attention(1, 100)),
        List.of(embed, new Layer.Dropout(0.4)),
        List.of(
            embed,
            new Layer.Residual(List.of(new Layer.Dense(32, true))),
            new Layer.Residual(List.of(new Layer.Norm()))));
  }

  @ParameterizedTest
  @MethodSource("layers")
  void everyLayer(List<Layer> hidden) {
    check(hidden, 1, 0);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "4, 0", "4, 2", "3, 0.5"})
  void everyLoss(int outputs, double focus) {
    check(List.of(new Layer.Dense(7, false)), outputs, focus);
  }

  private static void check(List<Layer> hidden, int outputs, double focus) {
    SplittableRandom random = new SplittableRandom(1);
    List<Layer> layers =
        Stream.concat(hidden.stream(), Stream.of(new Layer.Dense(outputs, false))).toList();
    CpuLearner learner =
        new CpuLearner(
            new Course(
                INPUTS, layers, STEPS, 6, new Schedule(1, 1, 6, 0.01, 0, 1, 1, focus, 0, 0), 0),
            Workers.of(1));
    boolean pooled = learner.layout().output().pooled();
    List<Segment> batch =
        IntStream.range(0, 6)
            .mapToObj(
                i -> {
                  int steps = pooled ? STEPS : STEPS - 5 * i;
                  return new Segment(
                      series(steps, Math.max(2, outputs), random),
                      0,
                      pooled ? steps - 1 : i,
                      steps);
                })
            .toList();
    float[] weights = learner.weights();
    for (int place : learner.layout().places()) {
      weights[place] += (float) random.nextGaussian(0, 0.15);
    }
    double loss = learner.differentiate(batch);
    float[] gradient = learner.gradient().clone();
    float[] outsideThePadding = learner.layout().padded(learner.layout().stored(gradient));
    assertThat(gradient).containsExactly(outsideThePadding, within(0f));

    for (WeightBlock block : learner.layout().blocks()) {
      for (int trial = 0; trial < 6; trial++) {
        int place =
            block.offset()
                + block.rows()[random.nextInt(block.rows().length)] * block.stride()
                + block.columns()[random.nextInt(block.columns().length)];
        float original = weights[place];
        weights[place] = original + 2e-3f;
        double above = learner.differentiate(batch);
        weights[place] = original - 2e-3f;
        double below = learner.differentiate(batch);
        weights[place] = original;
        // The slopes on the two sides differ where a ReLU's corner lies between them.
        double corner = Math.abs(above + below - 2 * loss) / 4e-3;
        assertThat((double) gradient[place])
            .isCloseTo(
                (above - below) / 4e-3, within(1.5e-4 + 0.01 * Math.abs(gradient[place]) + corner));
      }
    }
  }

  private static Series series(int steps, int classes, RandomGenerator random) {
    Series series = new Series(new float[steps * INPUTS], new byte[steps], new float[steps]);
    for (int i = 0; i < series.features().length; i++) {
      series.features()[i] = (float) random.nextGaussian();
      series.labels()[i / INPUTS] = (byte) random.nextInt(classes);
      series.weights()[i / INPUTS] = i / INPUTS % 7 == 3 ? 0 : random.nextFloat(0.5f, 2);
    }
    return series;
  }
}
