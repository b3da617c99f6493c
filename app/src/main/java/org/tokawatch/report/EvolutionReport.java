package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.evolve.Genome;
import org.tokawatch.evolve.Playoff;
import org.tokawatch.study.Evaluation;
import org.tokawatch.train.svm.WindowInput;
import org.tokawatch.work.Workers;

/** What a genetic search found, as parts of a page. */
public record EvolutionReport(Evolved found) {
  /** The page of {@code evolve}. */
  public Report page(Evaluation test, Workers workers) {
    return new Report(
        "APODIS, evolved on " + Text.withoutFolders(test.shots().name()),
        "warning window " + test.goal().window(),
        test.simulated(),
        Stream.concat(
                Stream.of(new Report.Section("The search", blocks())),
                EvaluationReport.sections(test, workers).stream())
            .toList());
  }

  List<Block> blocks() {
    return List.of(Prose.text(summary()), winner(), fitness(), signals());
  }

  public String summary() {
    Playoff playoff = found.playoff();
    return "%s of %d fitted %s. The winner earned %s of the possible points on %s, and the genome nearest to the fixed architecture %s. In the playoff, on %s that the search did not see, the fittest four earned %s on average and the fixed architecture %s. %s"
        .formatted(
            Text.count(found.generations().size(), "generation"),
            found.population(),
            Text.count(found.scored(), "different genome"),
            Text.percent(found.fitness()),
            Text.count(found.validationShots(), "validation shot"),
            Text.percent(found.classicFitness()),
            Text.count(playoff.shots(), "later training shot"),
            Text.percent(playoff.mean()),
            Text.percent(playoff.fixed()),
            playoff.won()
                ? "That is over a standard error more, so the winner is kept. If the test below still favours the fixed one, use train --model apodis."
                : "That is no clear gain, so the fixed architecture is kept.");
  }

  public Table winner() {
    Genome genome = found.winner();
    List<Table.Row> rows =
        new ArrayList<>(
            List.of(
                Table.Row.of(
                    "First layer", architecture(genome.models(), genome.window(), found.step())),
                Table.Row.of(
                    "Gamma and C",
                    Text.number(genome.gamma()) + " and " + Text.number(genome.c()))));
    genome.inputs().stream()
        .collect(
            Collectors.groupingBy(
                WindowInput::kind,
                TreeMap::new,
                Collectors.mapping(WindowInput::signal, Collectors.joining(", "))))
        .forEach(
            (kind, signals) -> rows.add(Table.Row.of("The " + Text.words(kind) + " of", signals)));
    return new Table(
        "The winning architecture",
        "An alarm on time, a late one and a quiet safe shot earned " + found.points() + " points.",
        List.of("part", "choice"),
        rows);
  }

  static String architecture(int models, int ticks, double step) {
    return Text.count(models, "window") + " of " + Durations.format(ticks * step);
  }

  private Chart fitness() {
    double[] generations =
        IntStream.rangeClosed(1, found.generations().size()).asDoubleStream().toArray();
    return new Chart(
        "Fitness by generation",
        "The percentage of the possible points, on validation shots.",
        Chart.Axis.linear("generation"),
        Chart.Axis.tight("fitness (%)"),
        List.of(
            Chart.Series.of(
                "best",
                Chart.Mark.LINE,
                generations,
                at -> 100 * found.generations().get((int) at - 1).best()),
            Chart.Series.of(
                "mean",
                Chart.Mark.LINE,
                generations,
                at -> 100 * found.generations().get((int) at - 1).mean()),
            Chart.Series.of(
                "nearest to fixed",
                Chart.Mark.DASHED,
                generations,
                _ -> 100 * found.classicFitness())));
  }

  private Chart signals() {
    List<Evolved.Usage> ranked =
        found.signals().stream()
            .sorted(Comparator.comparingDouble(Evolved.Usage::overall))
            .toList();
    return new Chart(
        "How often each signal was chosen",
        "The share of individuals that read it. Chance alone gives about 75%, as a signal has two genes or more.",
        Chart.Axis.percent("individuals"),
        Chart.Axis.named("", ranked.stream().map(Evolved.Usage::signal).toList()),
        List.of(
            Chart.Series.of(
                "all generations",
                Chart.Mark.BARS,
                ranked,
                Evolved.Usage::overall,
                ranked::indexOf),
            Chart.Series.of(
                "the last", Chart.Mark.POINTS, ranked, Evolved.Usage::last, ranked::indexOf)));
  }
}
