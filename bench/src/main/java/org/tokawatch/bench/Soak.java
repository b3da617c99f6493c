package org.tokawatch.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.FeatureStream;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;

/** One endless shot, to show that memory does not grow and the rolling statistics do not drift. */
final class Soak {
  private static final long STEPS = 100_000_000;
  private static final int REPORTS = 5;

  /** The samples repeat after so many steps. It shares no factor with any window. */
  private static final int PERIOD = 9973;

  private Soak() {}

  /** Drift is how far the features are from those at the same point of the second period. */
  static void run(Shots shots) {
    FeaturePlan plan = Training.of(Boosting.defaults()).fit(shots).plan();
    Predictor rule = Training.of(Families.named("threshold")).fit(shots);
    float[][] samples = samples(plan, shots);
    float[][] few = samples(rule.plan(), shots);
    FeatureStream stream = new FeatureStream(plan, (_, _) -> {});
    Monitor monitor = rule.monitor();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long periods = Math.ceilDiv(STEPS, (long) PERIOD * REPORTS);
    float[] first = {};
    long step = 0;
    for (int report = 0; report <= REPORTS; report++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (long end = step + PERIOD * (report == 0 ? 2 : periods); step < end; step++) {
        double time = step * plan.sampling().step();
        stream.push(time, samples[(int) (step % PERIOD)]);
        monitor.step(time, few[(int) (step % PERIOD)]);
      }
      long allocated = threads.getCurrentThreadAllocatedBytes() - before;
      first = report == 0 ? stream.features().clone() : first;
      double drift = 0;
      for (int i = 0; i < first.length; i++) {
        drift = Math.max(drift, Math.abs(stream.features()[i] - first[i]));
      }
      System.out.println(
          "soak\t%d steps\t%d features\t%d bytes allocated\tdrift %s\tscore %s"
              .formatted(step, first.length, allocated, drift, monitor.score()));
    }
  }

  /** Measured samples that lack nothing, from the middle of their shots. */
  private static float[][] samples(FeaturePlan plan, Shots shots) {
    List<float[]> whole = new ArrayList<>();
    for (ShotId id : shots.ids()) {
      Shot.Rows rows = shots.load(id).rows(plan.sampling().names());
      float[] sample = new float[rows.columns().length];
      IntStream.range(0, sample.length)
          .forEach(i -> sample[i] = rows.columns()[i][rows.times().length / 2]);
      if (IntStream.range(0, sample.length).allMatch(i -> Float.isFinite(sample[i]))
          && plan.sampling().arming().isPresent()
          && Math.abs(sample[plan.sampling().names().indexOf(Shot.CURRENT)]) > 4e5) {
        whole.add(sample);
      }
    }
    RandomGenerator random = Seeds.random(1, 0);
    return Stream.generate(() -> whole.get(random.nextInt(whole.size())))
        .limit(PERIOD)
        .toArray(float[][]::new);
  }
}
