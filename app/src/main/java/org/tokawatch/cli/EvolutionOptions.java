package org.tokawatch.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tokawatch.evolve.Evolution;
import picocli.CommandLine.Option;

/** The size of a genetic search. */
final class EvolutionOptions {
  @Option(
      names = "--population",
      paramLabel = "N",
      order = 3,
      description = "Individuals in each generation of the genetic search. Default: 28.")
  @Nullable Integer population;

  @Option(
      names = "--generations",
      paramLabel = "N",
      order = 3,
      description = "Default: 50 for evolve, and 25 for study apodis.")
  @Nullable Integer generations;

  Evolution evolution(int usualGenerations) {
    return new Evolution(
        Objects.requireNonNullElse(population, Evolution.PUBLISHED.population()),
        Objects.requireNonNullElse(generations, usualGenerations));
  }
}
