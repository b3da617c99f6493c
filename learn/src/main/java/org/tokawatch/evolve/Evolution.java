package org.tokawatch.evolve;

import io.jenetics.BitChromosome;
import io.jenetics.BitGene;
import io.jenetics.Chromosome;
import io.jenetics.Genotype;
import io.jenetics.Mutator;
import io.jenetics.MutatorResult;
import io.jenetics.Phenotype;
import io.jenetics.RouletteWheelSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.UniformCrossover;
import io.jenetics.engine.Engine;
import io.jenetics.engine.Evaluator;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;

/**
 * The genetic algorithm of Rattá et al., on Jenetics: roulette selection, crossover and mutation.
 * The first generation holds the classic architecture, and the fittest always survives.
 */
public record Evolution(int population, int generations) {
  public static final Evolution PUBLISHED = new Evolution(28, 50);

  private static final double CROSSOVER = 0.6;
  private static final double FLIPS_A_CHILD = 1.5;

  public Evolution {
    BadInputException.requireRange("The population", population, 4, 1000);
    BadInputException.requireRange("The number of generations", generations, 1, 1000);
  }

  /** Jenetics' own mutator leaves most children alone and scrambles the rest. */
  private static final class BitFlips extends Mutator<BitGene, Double> {
    BitFlips() {
      super(1);
    }

    @Override
    protected MutatorResult<Chromosome<BitGene>> mutate(
        Chromosome<BitGene> bits, double probability, RandomGenerator random) {
      ISeq<BitGene> genes =
          bits.stream()
              .map(
                  gene ->
                      BitGene.of(
                          gene.bit() ^ (random.nextDouble() < FLIPS_A_CHILD / bits.length())))
              .collect(ISeq.toISeq());
      return new MutatorResult<>(bits.newInstance(genes), 1);
    }
  }

  public Evolved run(Contest contest) {
    GenePool pool = contest.pool();
    Function<Phenotype<BitGene, Double>, Genome> genome =
        individual -> pool.decode(bit -> individual.genotype().chromosome().get(bit).bit());
    // Slices of the wheel are measured from the generation's worst. Raw fitness differs too little
    // to select by.
    Evaluator<BitGene, Double> evaluator =
        individuals -> {
          List<Double> fitness = contest.score(individuals.stream().map(genome).toList());
          double worst = Collections.min(fitness);
          return IntStream.range(0, fitness.size())
              .mapToObj(i -> individuals.get(i).withFitness(fitness.get(i) - worst + 1e-9))
              .collect(ISeq.toISeq());
        };
    Runnable counter = contest.training().workers().progress().counter("evolving", generations);
    List<List<Genome>> history = new ArrayList<>();
    RandomRegistry.using(
        Seeds.random(contest.training().options().seed(), 6),
        _ -> {
          Genotype<BitGene> blank = Genotype.of(BitChromosome.of(pool.bits(), 0.5));
          Engine<BitGene, Double> engine =
              new Engine.Builder<>(evaluator, blank)
                  .populationSize(population)
                  .survivorsSize(1)
                  .maximalPhenotypeAge(generations + 1L)
                  .survivorsSelector(new TruncationSelector<>())
                  .offspringSelector(new RouletteWheelSelector<>())
                  .alterers(new UniformCrossover<>(CROSSOVER, 0.5), new BitFlips())
                  .executor(Runnable::run)
                  .build();
          IntPredicate classic = pool.classic(contest.fixed());
          Genotype<BitGene> founder =
              Genotype.of(
                  blank
                      .chromosome()
                      .newInstance(
                          IntStream.range(0, pool.bits())
                              .mapToObj(bit -> BitGene.of(classic.test(bit)))
                              .collect(ISeq.toISeq())));
          ISeq<Phenotype<BitGene, Double>> individuals =
              engine.eval(
                  Stream.concat(Stream.of(founder), blank.instances())
                      .limit(population)
                      .map(genes -> Phenotype.<BitGene, Double>of(genes, 1))
                      .collect(ISeq.toISeq()));
          for (int generation = 1; generation <= generations; generation++) {
            if (generation > 1) {
              individuals = engine.evolve(EvolutionStart.of(individuals, generation)).population();
            }
            history.add(individuals.stream().map(genome).toList());
            counter.run();
          }
        });
    return Evolved.of(contest, history);
  }
}
