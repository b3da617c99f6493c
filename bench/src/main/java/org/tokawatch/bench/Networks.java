package org.tokawatch.bench;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.tokawatch.model.Model;
import org.tokawatch.train.Series;
import org.tokawatch.train.net.CnnBilstm;
import org.tokawatch.train.net.Course;
import org.tokawatch.train.net.CpuLearner;
import org.tokawatch.train.net.Lstm;
import org.tokawatch.train.net.NetworkTrainer;
import org.tokawatch.train.net.Schedule;
import org.tokawatch.train.net.Segment;
import org.tokawatch.train.net.Transformer;
import org.tokawatch.work.Workers;

/** The peers' networks, with their sizes and batches. */
final class Networks {
  private static final Schedule PLAIN = Schedule.plain(1, 0, 1e-3);
  private static final NetworkTrainer LSTM64 = new Lstm(64, 2, 0, 0, PLAIN);
  private static final NetworkTrainer WINDOWED = new Transformer(64, 4, 2, 80, 0, PLAIN);

  static final List<Workload> WORKLOADS =
      List.of(
          new Workload("lstm22", new Lstm(22, 2, 0, 0, PLAIN), 256, 20, 10, 1),
          new Workload("lstm64", LSTM64, 32, 520, 6, 1),
          new Workload("transformer", new Transformer(64, 4, 2, 520, 0, PLAIN), 32, 520, 6, 1),
          new Workload("transformer-windowed", WINDOWED, 32, 520, 6, 1),
          new Workload("cnn-bilstm", new CnnBilstm(64, 64, 2, 150, 0, PLAIN), 64, 150, 7, 4));

  private Networks() {}

  /** A network, and the shape of its batches. */
  record Workload(
      String name, NetworkTrainer network, int sequences, int steps, int signals, int outputs) {
    Course course() {
      return new Course(signals, network.layers(outputs), steps, sequences, PLAIN, 0);
    }

    List<Segment> batch() {
      SplittableRandom random = new SplittableRandom(0);
      int taughtFrom = network.slidingWindow() > 0 ? steps - 1 : 0;
      return Stream.generate(
              () -> new Segment(series(steps, signals, random), 0, taughtFrom, steps))
          .limit(sequences)
          .toList();
    }
  }

  /**
   * One update: forward, backward and Adam. Java compiles as it runs, so it warms up for longer
   * than the peers.
   */
  static void steps(Workers workers) {
    for (Workload workload : WORKLOADS) {
      List<Segment> batch = workload.batch();
      CpuLearner learner = new CpuLearner(workload.course(), workers);
      Stopwatch.report(
          workload.name + "-step",
          Math.max(15, 6000 / workload.steps),
          15,
          _ -> learner.learn(batch, PLAIN.learningRate()));
    }
  }

  static void latency(Workers workers) {
    SplittableRandom random = new SplittableRandom(0);
    List<float[]> samples =
        Stream.generate(() -> series(1, 6, random).features()).limit(50).toList();
    for (NetworkTrainer network : List.of(LSTM64, WINDOWED)) {
      Model.Runner runner =
          new CpuLearner(new Course(6, network.layers(1), 1, 1, PLAIN, 0), workers)
              .network(0)
              .runner();
      Stopwatch.report(
          (network.equals(LSTM64) ? "lstm64" : "transformer") + "-latency",
          100_000,
          10_000,
          run -> runner.risk(samples.get(run % samples.size())));
    }
  }

  private static Series series(int steps, int signals, RandomGenerator random) {
    Series series = new Series(new float[steps * signals], new byte[steps], new float[steps]);
    for (int i = 0; i < series.features().length; i++) {
      series.features()[i] = (float) random.nextGaussian();
      series.labels()[i / signals] = (byte) random.nextInt(2);
    }
    Arrays.fill(series.weights(), 1);
    return series;
  }
}
