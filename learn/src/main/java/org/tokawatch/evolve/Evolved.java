package org.tokawatch.evolve;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Points;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.WindowInput;

/**
 * What an {@link Evolution} found. A fitness is the share of the possible points that was earned on
 * validation shots, and the winner's is flattered by the choosing.
 *
 * @param classicFitness of the genome nearest to the fixed architecture
 * @param scored how many different genomes were fitted
 * @param training how to train the winner or, if that lost the playoff, the fixed architecture
 * @param rival how to train the other of those two
 */
public record Evolved(
    Genome winner,
    double step,
    double fitness,
    double classicFitness,
    Points points,
    int population,
    int scored,
    int validationShots,
    List<Generation> generations,
    List<Usage> signals,
    Playoff playoff,
    @JsonIgnore Training training,
    @JsonIgnore Training rival) {
  /** The name that {@link #both} gives the fixed architecture. */
  public static final String FIXED = "fixed apodis";

  private static final int FINALISTS = 4;

  /** The fitness in one generation. */
  public record Generation(double best, double mean) {}

  /** The share of the individuals that read a signal: in all generations, and in the last. */
  public record Usage(String signal, double overall, double last, boolean inWinner) {}

  /** From the individuals of each generation, all of which have been scored. */
  public static Evolved of(Contest contest, List<List<Genome>> history) {
    Playoff playoff = Playoff.of(contest, contest.fittest(FINALISTS));
    Genome winner = playoff.best().genome();
    List<Genome> all = history.stream().flatMap(List::stream).toList();
    return new Evolved(
        winner,
        contest.training().step(),
        contest.fitness(winner),
        contest.fitness(all.getFirst()),
        contest.training().options().points(),
        history.getFirst().size(),
        contest.scored(),
        contest.bank(winner).validationShots(),
        history.stream()
            .map(genomes -> Quantiles.of(genomes, contest::fitness))
            .map(fitness -> new Generation(fitness.at(1), fitness.mean()))
            .toList(),
        contest.pool().inputs().stream()
            .map(WindowInput::signal)
            .distinct()
            .map(
                signal ->
                    new Usage(
                        signal,
                        share(all, signal),
                        share(history.getLast(), signal),
                        winner.signals().contains(signal)))
            .toList(),
        playoff,
        playoff.won() ? contest.trainingOf(winner) : contest.training(),
        playoff.won() ? contest.training() : contest.trainingOf(winner));
  }

  /** The predictor that is kept and then its rival, each fitted on these shots, by name. */
  public Map<String, Predictor> both(Shots shots) {
    Map<String, Predictor> fitted = new LinkedHashMap<>();
    fitted.put(
        playoff.won() ? "evolved apodis" : FIXED,
        training.with(training.workers().within("kept")).fit(shots));
    fitted.put(
        playoff.won() ? FIXED : "evolved apodis (not kept)",
        rival.with(rival.workers().within("rival")).fit(shots));
    return fitted;
  }

  private static double share(List<Genome> genomes, String signal) {
    return genomes.stream().filter(genome -> genome.signals().contains(signal)).count()
        / (double) genomes.size();
  }
}
