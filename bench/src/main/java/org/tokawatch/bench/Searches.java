package org.tokawatch.bench;

import io.jenetics.prog.op.MathExpr;
import io.jenetics.prog.op.Program;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evolve.Contest;
import org.tokawatch.evolve.Evolution;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.evolve.Genome;
import org.tokawatch.feature.Expression;
import org.tokawatch.search.TrialLog;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.symbolic.ColumnProgram;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.work.Workers;

/** The two genetic searches, beside what they would be with the libraries' own parts. */
final class Searches {
  private static final List<String> FORMULAS =
      List.of(
          "0.35 + 1.3*exp(-3.1*(x - 0.7))",
          "8.1*(x - 1.1)^2 + 13.6*(y - 0.9)^2 - 4.4",
          "1.7*x^0.8*y^1.3 + 0.2",
          "(x*y + 0.3)/(x + 2.5*y) - 0.7*log(y)");
  private static final int POINTS = 160;

  private Searches() {}

  /** Some typical equations, on as many points as a contour has. */
  static void expressions() {
    SplittableRandom random = new SplittableRandom(0);
    double[][] columns = {
      random.doubles(POINTS, 0.5, 2).toArray(), random.doubles(POINTS, 0.5, 2).toArray()
    };
    List<ColumnProgram> ours =
        FORMULAS.stream()
            .map(
                formula -> new ColumnProgram(Expression.parse(formula, List.of("x", "y")), columns))
            .toList();
    Stopwatch.report(
        "expressions",
        20_000,
        2000,
        _ -> ours.stream().mapToDouble(program -> program.values()[0]).sum());
    var theirs = FORMULAS.stream().map(formula -> MathExpr.parse(formula).tree()).toList();
    Double[][] points =
        IntStream.range(0, POINTS)
            .mapToObj(i -> new Double[] {columns[0][i], columns[1][i]})
            .toArray(Double[][]::new);
    Stopwatch.report(
        "expressions",
        "jenetics.prog",
        2000,
        2000,
        _ ->
            theirs.stream()
                .mapToDouble(
                    tree ->
                        Arrays.stream(points).mapToDouble(point -> Program.eval(tree, point)).sum())
                .sum());
  }

  /** The fits and replays of 28 random genomes, on simulated shots. */
  static void generation(Workers workers) {
    Contest contest =
        contest(
            Training.of(Apodis.defaults()).with(workers),
            Simulator.shots(Machine.LARGE, 120, 0).inMemory());
    List<Genome> genomes = draw(contest, Evolution.PUBLISHED.population(), 0);
    Stopwatch.report(
        "generation",
        1,
        3,
        _ ->
            workers
                .map(
                    "",
                    genomes,
                    genome ->
                        contest
                            .bank(genome)
                            .fitness(
                                contest.pool().columns(genome),
                                contest.tiers(genome),
                                Points.PUBLISHED))
                .getFirst());
    Stopwatch.report(
        "generation",
        "LIBSVM",
        0,
        1,
        _ ->
            workers
                .map(
                    "",
                    genomes,
                    genome -> {
                      LibSvm peer = new LibSvm(contest.tiers(genome).first());
                      return contest
                          .bank(genome)
                          .fitness(
                              contest.pool().columns(genome),
                              contest.tiers(genome),
                              Points.PUBLISHED,
                              peer::fit,
                              peer::runner);
                    })
                .getFirst());
  }

  private static Contest contest(Training fixed, Shots shots) {
    return new Contest(
        fixed.with(fixed.options().with(options -> options.points = Points.PUBLISHED)),
        shots,
        TrialLog.none());
  }

  private static List<Genome> draw(Contest contest, int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Stream.generate(() -> contest.pool().draw(random)).limit(count).toList();
  }

  /**
   * For five seeds, each testing on another block of shots: the fixed architecture, the genetic
   * search, and a random one that fits as many genomes.
   */
  static void skill(Shots shots, Workers workers) {
    Evolution evolution =
        new Evolution(
            Evolution.PUBLISHED.population(),
            Integer.getInteger("generations", Evolution.PUBLISHED.generations()));
    System.out.println(
        "seed\tpredictor\ton time\tfalse alarms\tbest on time at 5%\tat 10%\tfitness in the search");
    for (int seed = 0; seed < 5; seed++) {
      Split split = shots.usable().folds(5).get(seed);
      Training fixed =
          Training.of(Apodis.defaults()).with(workers).seed(seed).pacedBy(split.train());
      Contest contest = contest(fixed, split.train());
      Evolved evolved = evolution.run(contest);
      Contest lottery = contest(fixed, split.train());
      List<Genome> drawn = draw(lottery, evolved.scored(), seed);
      lottery.score(drawn);
      Evolved lucky = Evolved.of(lottery, List.of(drawn));
      print(seed, "fixed", fixed, split, evolved.classicFitness());
      print(seed, "evolve's predictor", evolved.training(), split, Double.NaN);
      print(seed, "genetic winner", contest.trainingOf(evolved.winner()), split, evolved.fitness());
      print(seed, "random winner", lottery.trainingOf(lucky.winner()), split, lucky.fitness());
    }
  }

  private static void print(int seed, String name, Training training, Split split, double fitness) {
    Scorecard card =
        Scorecard.of(training.fit(split.train()), split.test(), training.goal().window());
    DoubleUnaryOperator best =
        budget -> card.sweep().best(budget).onTime() / (double) card.onTime().total();
    System.out.println(
        seed
            + "\t"
            + name
            + "\t"
            + DoubleStream.of(
                    card.onTime().value(),
                    card.falseAlarms().value(),
                    best.applyAsDouble(0.05),
                    best.applyAsDouble(0.1),
                    fitness)
                .mapToObj(figure -> Text.fixed(figure, 3))
                .collect(Collectors.joining("\t")));
  }
}
