package org.tokawatch.evolve;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.train.Options;
import org.tokawatch.train.Training;
import org.tokawatch.work.Piece;

/**
 * The fittest genomes against the fixed architecture, each trained in full, on shots that the
 * search did not see. Among a thousand genomes the fittest is largely the luckiest, so it must win
 * here too.
 *
 * @param fixed the share of the possible points that the fixed architecture earned
 * @param needed the share that is one standard error above that
 */
public record Playoff(int shots, double fixed, double needed, List<Finalist> finalists) {

  /** A genome, with the share that it earned. */
  public record Finalist(Genome genome, double share) {}

  /** A share of the possible points, and its standard error. */
  private record Standing(double share, double luck) {}

  private record Match(Training training, Split split) implements Piece<Standing> {
    @Override
    public Standing run() {
      Options options = training.options();
      Training unthresholded =
          training
              .with(options.with(changed -> changed.threshold = OptionalDouble.of(1)))
              .with(training.workers().within("playoff"));
      Sweep sweep =
          Scorer.of(unthresholded.fit(split.train()))
              .sweep(split.test(), training.goal().window(), unthresholded.workers());
      Rate onTime = new Rate(sweep.best(options.falseAlarms()).onTime(), sweep.disruptions());
      double possible =
          options.points().onTime() * sweep.disruptions()
              + options.points().quiet() * sweep.safeShots();
      return new Standing(
          FeatureBank.fitness(sweep, options.points(), options.falseAlarms()),
          options.points().onTime()
              * Math.max(1, Math.sqrt(onTime.count() * (1 - onTime.value())))
              / possible);
    }
  }

  static Playoff of(Contest contest, List<Genome> fittest) {
    Split split = contest.split();
    Iterator<Standing> played =
        Piece.spread(
            "playoff",
            Stream.concat(Stream.of(contest.training()), fittest.stream().map(contest::trainingOf))
                .map(training -> new Match(training, split))
                .toList(),
            contest.training().workers());
    Standing fixed = played.next();
    return new Playoff(
        split.test().size(),
        fixed.share,
        fixed.share + fixed.luck,
        fittest.stream().map(genome -> new Finalist(genome, played.next().share)).toList());
  }

  public Finalist best() {
    return finalists.stream().max(Comparator.comparingDouble(Finalist::share)).orElseThrow();
  }

  /** The best finalist often leads through luck alone, so it is their mean that counts. */
  @JsonProperty
  public double mean() {
    return finalists.stream().mapToDouble(Finalist::share).average().orElseThrow();
  }

  @JsonProperty
  public boolean won() {
    return mean() > needed;
  }
}
