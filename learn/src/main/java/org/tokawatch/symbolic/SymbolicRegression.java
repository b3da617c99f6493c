package org.tokawatch.symbolic;

import io.jenetics.Genotype;
import io.jenetics.Mutator;
import io.jenetics.TournamentSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.Evaluator;
import io.jenetics.ext.SingleNodeCrossover;
import io.jenetics.prog.ProgramChromosome;
import io.jenetics.prog.ProgramGene;
import io.jenetics.prog.op.Op;
import io.jenetics.prog.op.Var;
import io.jenetics.util.Factory;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.work.Progress;
import org.tokawatch.work.Workers;

/** Genetic programming over {@link Form}s, on Jenetics. */
public record SymbolicRegression(FormFitter fitter, Workers workers) {
  private static final int POPULATION = 160;
  private static final int GENERATIONS = 16;
  private static final int LARGEST_FORM = 11;
  private static final double UNFIT = 1e9;

  /**
   * The front of accuracy against size: each expression is longer than the one before, and fits
   * better.
   */
  public List<FormFitter.Fitted> front() {
    Map<Form, FormFitter.Fitted> fitted = new LinkedHashMap<>();
    int variables = fitter.points().columns().length;
    fitAll(textbook(variables), fitted);
    RandomRegistry.using(Seeds.random(fitter.seed(), 7), _ -> evolve(variables, fitted));
    double mean = Arrays.stream(fitter.points().targets()).average().orElseThrow();
    List<FormFitter.Fitted> rough = new ArrayList<>(frontOf(fitted.values()));
    rough.add(new FormFitter.Fitted(Algebra.number(mean), 1, Double.NaN, Double.POSITIVE_INFINITY));
    return frontOf(workers.map("refining equations", rough, fitter::polished));
  }

  /** Forms that are always tried: a plane, an ellipse, a power law, an exponential and the like. */
  private static List<Form> textbook(int variables) {
    return Stream.of(Form.Kind.SUM, Form.Kind.PRODUCT)
        .flatMap(
            joint ->
                Stream.concat(
                    Stream.of(Form.ofEach(variables, form -> form, joint)),
                    Arrays.stream(Form.Kind.values())
                        .filter(kind -> kind.arity() == 1)
                        .map(kind -> Form.ofEach(variables, kind::of, joint))))
        .toList();
  }

  private void fitAll(List<Form> forms, Map<Form, FormFitter.Fitted> fitted) {
    List<Form> fresh =
        forms.stream()
            .distinct()
            .filter(form -> form.size() <= LARGEST_FORM && !fitted.containsKey(form))
            .toList();
    Iterator<FormFitter.Fitted> results =
        workers
            .reportingTo(Progress.SILENT)
            .map("", fresh, form -> fitter.fit(form, true))
            .iterator();
    fresh.forEach(form -> fitted.put(form, results.next()));
  }

  private void evolve(int variables, Map<Form, FormFitter.Fitted> fitted) {
    Form[] arguments = IntStream.range(0, variables).mapToObj(Form::variable).toArray(Form[]::new);
    ISeq<Op<Form>> terminals =
        IntStream.range(0, variables)
            .<Op<Form>>mapToObj(i -> Var.of("x" + i, i))
            .collect(ISeq.toISeq());
    ISeq<Op<Form>> operations =
        Arrays.stream(Form.Kind.values())
            .filter(kind -> kind.arity() > 0)
            .map(kind -> Op.<Form>of(kind.name(), kind.arity(), kind::of))
            .collect(ISeq.toISeq());
    Factory<Genotype<ProgramGene<Form>>> newcomers =
        () ->
            Genotype.of(
                ProgramChromosome.of(
                    RandomRegistry.random().nextInt(1, 4),
                    tree -> tree.length() <= LARGEST_FORM,
                    operations,
                    terminals));
    Evaluator<ProgramGene<Form>, Double> evaluator =
        individuals -> {
          List<Form> forms =
              individuals.stream()
                  .map(individual -> individual.genotype().gene().apply(arguments))
                  .toList();
          fitAll(forms, fitted);
          // A repeat counts as unfit, or one form would soon be the whole population.
          Set<Form> seen = new HashSet<>();
          return IntStream.range(0, forms.size())
              .mapToObj(
                  i ->
                      individuals
                          .get(i)
                          .withFitness(
                              Optional.ofNullable(fitted.get(forms.get(i)))
                                  .filter(_ -> seen.add(forms.get(i)))
                                  .map(fit -> Math.min(UNFIT, fit.score()))
                                  .orElse(UNFIT)))
              .collect(ISeq.toISeq());
        };
    Runnable counter = workers.progress().counter("breeding equations", GENERATIONS);
    new Engine.Builder<>(evaluator, newcomers)
            .minimizing()
            .populationSize(POPULATION)
            .offspringFraction(0.8)
            .survivorsSelector(new TruncationSelector<>())
            .offspringSelector(new TournamentSelector<>(3))
            .alterers(new SingleNodeCrossover<>(0.6), new Mutator<>(0.1))
            .executor(Runnable::run)
            .build()
            .stream()
            .limit(GENERATIONS)
            .forEach(_ -> counter.run());
  }

  private static List<FormFitter.Fitted> frontOf(Collection<FormFitter.Fitted> all) {
    List<FormFitter.Fitted> front = new ArrayList<>();
    all.stream()
        .filter(fit -> Double.isFinite(fit.score()))
        .sorted(
            Comparator.comparingInt(FormFitter.Fitted::size)
                .thenComparingDouble(FormFitter.Fitted::error))
        .forEach(
            fit -> {
              if (front.isEmpty() || fit.error() < 0.99 * front.getLast().error()) {
                front.add(fit);
              }
            });
    return front;
  }
}
