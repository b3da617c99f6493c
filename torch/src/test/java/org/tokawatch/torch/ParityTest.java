package org.tokawatch.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.train.Device;
import org.tokawatch.train.Series;
import org.tokawatch.train.Settings;
import org.tokawatch.train.net.CnnBilstm;
import org.tokawatch.train.net.Course;
import org.tokawatch.train.net.DenseBatch;
import org.tokawatch.train.net.Learner;
import org.tokawatch.train.net.Learners;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.Mlp;
import org.tokawatch.train.net.NetworkTrainer;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.Segment;
import org.tokawatch.train.net.Tcn;
import org.tokawatch.train.net.Transformer;
import org.tokawatch.work.Workers;

/** libtorch against our own kernels. With -Dtokawatch.device=cuda it runs on the GPU. */
class ParityTest {
  static final Device DEVICE =
      Text.choice(System.getProperty("tokawatch.device", "torch-cpu"), Device.values());

  private static final int INPUTS = 5;
  private static final int TICKS = 45;
  private static final int BATCH = 6;
  private static final Schedule USUAL = Schedule.defaults();

  /** Each family, for disruptions and for three states. The widths need padding on the CPU. */
  static Stream<Arguments> networks() {
    return Stream.of(
            new Lstm(10, 2, 0, 0.2, USUAL),
            new Lstm(10, 1, 7, 0.2, USUAL),
            new Transformer(32, 2, 2, 12, 0.2, USUAL),
            new Mlp(10, 2, 0.2, USUAL),
            new Tcn(10, 3, 3, 0.2, USUAL),
            new CnnBilstm(12, 7, 2, 9, 0.2, USUAL))
        .flatMap(network -> Stream.of(Arguments.of(network, 1), Arguments.of(network, 3)));
  }

  @ParameterizedTest
  @MethodSource("networks")
  void ourRuntimeGivesTheScoresOfWhatLibtorchTrained(NetworkTrainer trainer, int outputs) {
    Course course = course(trainer, outputs, USUAL);
    float[] weights = trained(DEVICE, trainer, course, 15);
    assertThat(weights).isNotEqualTo(course.initialWeights());

    int window = trainer.slidingWindow();
    Series series = series(TICKS, outputs, new SplittableRandom(9));
    List<Segment> segments =
        window == 0
            ? List.of(new Segment(series, 0, 0, TICKS))
            : IntStream.range(0, TICKS).mapToObj(tick -> windowAt(series, tick, window)).toList();
    float[] inputs =
        DenseBatch.of(segments, course.steps(), segments.size(), INPUTS, window > 0).inputs();
    float[] theirs;
    try (PointerScope _ = new PointerScope()) {
      Tensors tensors = new Tensors(DEVICE == Device.CUDA);
      Tensor batch = tensors.upload(inputs).view(course.steps(), -1, INPUTS);
      Tensor odds = new TorchNetwork(course, tensors).forward(tensors.upload(weights), batch, null);
      theirs = Tensors.download(outputs == 1 ? odds.sigmoid() : odds.softmax(2));
    }

    Model.Runner runner = new Network(INPUTS, window, course.layers(), weights).runner();
    float[] ours = new float[outputs];
    for (int tick = 0; tick < TICKS; tick++) {
      runner.probabilities(row(series.features(), tick, INPUTS), ours);
      assertThat(ours).containsExactly(row(theirs, tick, outputs), within(1e-4f));
    }
  }

  /** With decay, clipping, uneven lengths and weights, and for states the focal loss. */
  @ParameterizedTest
  @MethodSource("networks")
  void updatesFollowThoseOfTheCpu(NetworkTrainer given, int outputs) {
    NetworkTrainer trainer = (NetworkTrainer) Settings.change(given, "dropout", "0");
    Course course =
        course(trainer, outputs, new Schedule(1, 1, 0, 0.01, 0.5, 0.2, 1, outputs - 1, 0, 0));
    SplittableRandom random = new SplittableRandom(1);
    try (Learner ours = Learners.on(Device.CPU).start(course, Workers.ONE);
        Learner theirs = Learners.on(DEVICE).start(course, Workers.ONE)) {
      assertThat(theirs.meanWeights()).isEqualTo(ours.meanWeights());
      List<Segment> checked = batch(trainer, outputs, 11, random);
      double first = ours.loss(checked);
      for (int update = 1; update <= 8; update++) {
        List<Segment> batch = batch(trainer, outputs, BATCH - update % 2, random);
        ours.update(batch, 0.002 * update, 0.7f);
        theirs.update(batch, 0.002 * update, 0.7f);
        assertThat(theirs.loss(checked)).isCloseTo(ours.loss(checked), within(1e-4));
      }
      assertThat(ours.loss(checked)).isNotCloseTo(first, within(2e-3));
    }
  }

  @ParameterizedTest
  @MethodSource("networks")
  void fitsSideBySideGiveTheWeightsOfOneAlone(NetworkTrainer trainer, int outputs) {
    Course course = course(trainer, outputs, USUAL);
    float[] alone = trained(DEVICE, trainer, course, 4);
    assertThat(Workers.of(3).map("", List.of(1, 2, 3), _ -> trained(DEVICE, trainer, course, 4)))
        .allSatisfy(weights -> assertThat(weights).isEqualTo(alone));
  }

  @Test
  void divergenceIsReported() {
    NetworkTrainer trainer = Tcn.defaults();
    List<Segment> batch = batch(trainer, 1, BATCH, new SplittableRandom(0));
    try (Learner learner = Learners.on(DEVICE).start(course(trainer, 1, USUAL), Workers.ONE)) {
      learner.update(batch, 1e30, 1);
      assertThatThrownBy(() -> learner.loss(batch))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("diverged");
    }
  }

  private static Course course(NetworkTrainer trainer, int outputs, Schedule schedule) {
    int steps = trainer.slidingWindow() > 0 ? trainer.slidingWindow() : TICKS;
    return new Course(INPUTS, trainer.layers(outputs), steps, BATCH, schedule, 4);
  }

  private static float[] trained(
      Device device, NetworkTrainer trainer, Course course, int updates) {
    SplittableRandom random = new SplittableRandom(0);
    int outputs = course.layout().output().width();
    try (Learner learner = Learners.on(device).start(course, Workers.ONE)) {
      for (int update = 0; update < updates; update++) {
        learner.update(batch(trainer, outputs, BATCH, random), 0.02, 0.5f);
      }
      return learner.meanWeights();
    }
  }

  private static List<Segment> batch(
      NetworkTrainer trainer, int outputs, int size, RandomGenerator random) {
    int window = trainer.slidingWindow();
    return IntStream.range(0, size)
        .mapToObj(
            i -> {
              Series series = series(TICKS, outputs, random);
              return window > 0
                  ? windowAt(series, 3 * i, window)
                  : new Segment(series, i, 2 * i, TICKS - i);
            })
        .toList();
  }

  private static Segment windowAt(Series series, int tick, int window) {
    return new Segment(series, tick + 1 - window, tick, tick + 1);
  }

  /** The label follows the first feature, and a few values of the last are missing. */
  private static Series series(int ticks, int outputs, RandomGenerator random) {
    Series series = new Series(new float[ticks * INPUTS], new byte[ticks], new float[ticks]);
    for (int i = 0; i < ticks * INPUTS; i++) {
      series.features()[i] = i % (7 * INPUTS) == 4 ? Float.NaN : (float) random.nextGaussian();
    }
    for (int tick = 0; tick < ticks; tick++) {
      int level = (int) (series.features()[tick * INPUTS] + 0.3);
      series.labels()[tick] = (byte) Math.clamp(level, 0, Math.max(1, outputs - 1));
      series.weights()[tick] = random.nextInt(4);
    }
    return series;
  }

  private static float[] row(float[] values, int row, int width) {
    return Arrays.copyOfRange(values, row * width, (row + 1) * width);
  }
}
