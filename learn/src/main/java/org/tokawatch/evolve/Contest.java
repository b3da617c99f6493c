package org.tokawatch.evolve;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Points;
import org.tokawatch.search.Trial;
import org.tokawatch.search.TrialLog;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.svm.Tiers;
import org.tokawatch.work.Job;
import org.tokawatch.work.Progress;

/** The shots on which genomes compete. It remembers the fitness of each one that it has scored. */
public final class Contest {
  private static final String NET_POWER = "p_net";

  /** The latest third of each class is kept for the {@link Playoff}. */
  private static final int BLOCKS = 3;

  private static final int FEWEST_DISRUPTIONS = 6;

  private final Training training;
  private final Split split;
  private final Apodis fixed;
  private final GenePool pool;
  private final Map<Integer, FeatureBank> banks = new HashMap<>();
  private final Fitness job;
  private final TrialLog log;
  private final Map<Genome, Double> scored = new LinkedHashMap<>();

  /** It holds the features, so that a cluster gets them once for all the generations. */
  private record Fitness(
      Map<Integer, FeatureBank> banks, GenePool pool, Apodis fixed, Points points)
      implements Job<Genome, Double> {
    @Override
    public Double run(Genome genome) {
      return Objects.requireNonNull(banks.get(genome.window()))
          .fitness(pool.columns(genome), genome.applyTo(fixed).tiers(), points);
    }
  }

  /**
   * Computes the features. The training's trainer is an {@link Apodis}, whose other settings are
   * kept.
   */
  public Contest(Training given, Shots all, TrialLog log) {
    int disruptions = all.count(Label::isDisruptive);
    if (disruptions < FEWEST_DISRUPTIONS) {
      throw new BadInputException(
          "%s leaves the search %s, and it takes %d. Add shots that disrupt, or use train."
              .formatted(all.name(), Text.count(disruptions, "disruption"), FEWEST_DISRUPTIONS));
    }
    Shots latest = all.blockOfEachClass(BLOCKS - 1, BLOCKS);
    Shots shots = all.without(latest);
    split = new Split(shots, latest, "the latest third of each class");
    this.log = log;
    training = given.pacedBy(all);
    fixed = ((Apodis) training.trainer()).pacedBy(training.timing().orElseThrow(), training.step());
    List<String> usable = training.usableSignals(shots);
    List<String> signals =
        Stream.concat(usable.stream(), Catalogue.available(List.of(NET_POWER), usable).stream())
            .distinct()
            .toList();
    pool = GenePool.of(fixed.window(), signals);
    for (int window : pool.windows()) {
      Training widest =
          with(new Genome(4, window, 1, 1, pool.inputs()))
              .with(training.workers().within("window of " + window + " steps"));
      banks.put(
          window,
          FeatureBank.of(
              widest
                  .with(widest.options().with(options -> options.threshold = OptionalDouble.of(1)))
                  .prepare(shots),
              ((Apodis) widest.trainer()).tiers()));
    }
    job = new Fitness(banks, pool, fixed, training.options().points());
  }

  /** Refuses settings that a search decides. */
  public static void requireFree(Map<String, String> settings) {
    for (String key : settings.keySet()) {
      String plain = key.substring(key.indexOf('.') + 1).strip().toLowerCase(Locale.ROOT);
      if (Genome.KEYS.contains(plain) || List.of("every", "features").contains(plain)) {
        throw new BadInputException(
            "The search decides '"
                + key
                + "'. Leave it out, or fix every setting with train --model apodis.");
      }
    }
  }

  /** The classic architecture, on this machine. */
  Apodis fixed() {
    return fixed;
  }

  public GenePool pool() {
    return pool;
  }

  public FeatureBank bank(Genome genome) {
    return Objects.requireNonNull(banks.get(genome.window()));
  }

  public Tiers tiers(Genome genome) {
    return genome.applyTo(fixed).tiers();
  }

  private Training with(Genome genome) {
    return training.with(genome.applyTo(fixed)).signals(genome.signals().toArray(String[]::new));
  }

  /** How to train a genome, with a threshold from safe shots that the search did not see. */
  public Training trainingOf(Genome genome) {
    Training chosen = with(genome);
    return chosen.with(
        chosen.options().with(options -> options.tunedOn = Set.copyOf(split.train().ids())));
  }

  /** The fitness of each, in order. Those that are new are scored side by side, and logged. */
  public List<Double> score(List<Genome> genomes) {
    genomes.forEach(
        genome ->
            log.find(genome.settings())
                .ifPresent(trial -> scored.putIfAbsent(genome, trial.mean())));
    // The costliest go first, so that no thread is left with a long one at the end.
    List<Genome> fresh =
        genomes.stream()
            .distinct()
            .filter(genome -> !scored.containsKey(genome))
            .sorted(
                Comparator.comparingDouble(genome -> -genome.models() * Math.log(10 + genome.c())))
            .toList();
    Iterator<Double> found = training.workers().reportingTo(Progress.SILENT).spread("", fresh, job);
    fresh.forEach(genome -> scored.put(genome, found.next()));
    log.addAll(
        fresh.stream()
            .map(genome -> new Trial(genome.settings(), List.of(fitness(genome)), false))
            .toList());
    return genomes.stream().map(this::fitness).toList();
  }

  double fitness(Genome genome) {
    return Objects.requireNonNull(scored.get(genome));
  }

  /** The fittest so far; of equals, the simplest. */
  List<Genome> fittest(int count) {
    return scored.keySet().stream()
        .sorted(
            Comparator.<Genome>comparingDouble(genome -> -fitness(genome))
                .thenComparingInt(genome -> genome.models() * genome.inputs().size())
                .thenComparing(genome -> genome.settings().toString()))
        .limit(count)
        .toList();
  }

  int scored() {
    return scored.size();
  }

  Training training() {
    return training;
  }

  /** The shots of the search, and those of the playoff. */
  Split split() {
    return split;
  }
}
