package org.tokawatch.bench;

import java.util.List;
import org.tokawatch.base.Text;
import org.tokawatch.train.Device;
import org.tokawatch.train.net.Learner;
import org.tokawatch.train.net.Learners;
import org.tokawatch.train.net.Segment;
import org.tokawatch.work.Workers;

/** Times the networks' updates on the devices that are named. See {@code bench/gpu}. */
public final class Devices {
  /** A GPU works while the host goes on, so updates are timed in runs that end with a wait. */
  private static final int UPDATES = 25;

  private Devices() {}

  public static void main(String[] devices) {
    for (String device : devices) {
      Learners learners = Learners.on(Text.choice(device, Device.values()));
      for (Networks.Workload workload : Networks.WORKLOADS) {
        List<Segment> batch = workload.batch();
        try (Learner learner = learners.start(workload.course(), Workers.all())) {
          Stopwatch.report(
              workload.name() + "-" + UPDATES + "-steps",
              "tokawatch " + device,
              8,
              9,
              _ -> {
                for (int update = 0; update < UPDATES; update++) {
                  learner.update(batch, workload.course().schedule().learningRate(), 1);
                }
                return learner.meanWeights()[0];
              });
        }
      }
    }
  }
}
