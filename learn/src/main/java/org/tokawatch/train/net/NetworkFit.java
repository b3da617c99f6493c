package org.tokawatch.train.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.base.Seeds;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.train.SeriesStore;
import org.tokawatch.train.StoredSeries;
import org.tokawatch.train.TrainingSet;

/** One run of a {@link NetworkTrainer}, stopped early by the loss on validation shots. */
final class NetworkFit {
  private static final int UPDATES_A_CHECK = 25;

  /** One in so many shots is for validation. */
  private static final int PARTS = 6;

  private static final int WARM_UP = 20;
  private static final int VALIDATION_BATCHES = 8;

  /**
   * The weights that are kept are a running mean over about this many updates, which steadies them.
   */
  private static final int AVERAGED = 40;

  private final NetworkTrainer trainer;
  private final Schedule schedule;
  private final TrainingSet set;
  private final Learners learners;
  private final int batch;
  private final int outputs;

  NetworkFit(NetworkTrainer trainer, TrainingSet set, int outputs) {
    this.outputs = outputs;
    this.trainer = trainer;
    this.set = set;
    learners = Learners.on(set.device());
    schedule = trainer.schedule();
    batch = schedule.batch() > 0 ? schedule.batch() : trainer.slidingWindow() > 0 ? 256 : 16;
  }

  Model run() {
    try (SeriesStore store = new SeriesStore(set)) {
      List<StoredSeries> all = balanced(store.fill());
      List<Model> members =
          IntStream.range(0, schedule.members())
              .<Model>mapToObj(member -> fit(all, member))
              .toList();
      return members.size() == 1 ? members.getFirst() : new Ensemble(members);
    }
  }

  private Network fit(List<StoredSeries> all, int member) {
    long seed = Seeds.mix(set.seed(), member);
    List<StoredSeries> fitted = new ArrayList<>();
    List<StoredSeries> validation = new ArrayList<>();
    for (List<StoredSeries> kind :
        all.stream()
            .collect(Collectors.partitioningBy(series -> series.weightOf(1) > 0))
            .values()) {
      int run = Math.clamp(kind.size() / 40, 1, 8); // neighbours are near repeats
      for (int i = 0; i < kind.size(); i++) {
        boolean validates =
            kind.size() >= PARTS && Math.floorMod(i / run + member + set.seed(), PARTS) == 0;
        (validates ? validation : fitted).add(kind.get(i));
      }
    }
    Segments batches = new Segments(fitted, trainer);
    SplittableRandom random = Seeds.random(seed, 2);
    // Without both classes, the best loss would be that of a network that always gives one.
    boolean usable =
        IntStream.range(0, set.target().classes())
                .filter(label -> validation.stream().anyMatch(series -> series.weightOf(label) > 0))
                .count()
            > 1;
    Segments held = new Segments(usable ? validation : fitted, trainer);
    int steps = Math.max(batches.longest(), held.longest());
    Course course = new Course(set.width(), trainer.layers(outputs), steps, batch, schedule, seed);
    List<Segment> checked = held.cover(VALIDATION_BATCHES * batch, random);
    try (Learner learner = learners.start(course, set.workers())) {
      float[] weights = teach(learner, () -> batches.draw(batch, random), checked, member);
      int window = trainer.looksAhead() ? Network.WHOLE_SHOT : trainer.slidingWindow();
      return new Network(set.width(), window, course.layers(), weights);
    }
  }

  /** The mean weights at the check with the best loss. */
  private float[] teach(
      Learner learner, Supplier<List<Segment>> batches, List<Segment> checked, int member) {
    float[] best = learner.meanWeights();
    double bestLoss = Double.POSITIVE_INFINITY;
    Runnable counter =
        set.workers().progress().counter("training network " + (member + 1), schedule.updates());
    for (int update = 1, stale = 0;
        update <= schedule.updates() && stale < schedule.patience();
        update++) {
      learner.update(
          batches.get(),
          schedule.learningRate() * Math.min(1, update / (double) WARM_UP),
          Math.max(1f / AVERAGED, 4f / (update + 3)));
      if (update % UPDATES_A_CHECK == 0 || update == schedule.updates()) {
        double loss = learner.loss(checked);
        stale = loss < bestLoss ? 0 : stale + 1;
        if (stale == 0) {
          bestLoss = loss;
          best = learner.meanWeights();
        }
      }
      counter.run();
    }
    return best;
  }

  private List<StoredSeries> balanced(List<StoredSeries> all) {
    double[] weights =
        IntStream.range(0, set.target().classes())
            .mapToDouble(label -> all.stream().mapToDouble(series -> series.weightOf(label)).sum())
            .toArray();
    double[] factors =
        Arrays.stream(weights)
            .map(weight -> StrictMath.pow(weights[0] / Math.max(1, weight), schedule.balance()))
            .toArray();
    return all.stream().map(series -> series.weighted(factors)).toList();
  }
}
