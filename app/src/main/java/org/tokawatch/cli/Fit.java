package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.format.TableFormat;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.predictor.Stored;
import org.tokawatch.report.ScoreTables;
import org.tokawatch.report.StateReport;
import org.tokawatch.report.Table;
import org.tokawatch.search.Trial;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.study.StateEvaluation;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that fits a predictor or a classifier, tests a twin of it, and saves it. */
abstract class Fit extends Task {
  @Mixin DataOptions data;
  @Mixin FitOptions fit;
  @Mixin TargetOptions target;

  @Option(
      names = "--out",
      paramLabel = "PREDICTOR",
      required = true,
      order = 0,
      description = "The .tkw file to write.")
  Path out;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      order = 1,
      completionCandidates = ModelNames.class,
      description = "${COMPLETION-CANDIDATES}; or auto, for states. Default: the first.")
  String model = Families.ALL.getFirst().family();

  static final class ModelNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Families.names().iterator();
    }
  }

  private record Trained(
      String out,
      String model,
      Map<String, String> settings,
      double step,
      List<String> inputs,
      float threshold,
      List<String> notes,
      Optional<Evaluation> heldOut,
      List<Trial> trials) {}

  /** Settings to train with beside those that were typed, with how they were found. */
  record Choice(Map<String, String> settings, List<Trial> trials, List<String> summary) {}

  /** It is given only the shots that the twin is trained on. */
  abstract Choice choose(Shots shots, Workers workers);

  /** Refuses bad settings. */
  final void check(FitOptions options, Workers workers) {
    if (target.isState()) {
      target.methods(List.of(model), options, seed, workers);
    } else {
      target.trainings(List.of(model), options, seed, workers);
    }
  }

  @Override
  final void run(Console console, Workers workers) {
    check(fit, workers);

    if (TableFormat.of(out).isPresent()) {
      throw new BadInputException(
          out + " is the name of a table, and train writes a predictor. End --out with .tkw.");
    }
    checkOutput(out, data);
    if (target.isState()) {
      classify(console, workers);
    } else {
      predict(console, workers);
    }
  }

  private void classify(Console console, Workers workers) {
    record Classified(
        String out,
        String model,
        Map<String, String> settings,
        double step,
        List<String> inputs,
        List<String> notes,
        Optional<Object> heldOut,
        List<Trial> trials) {}
    Shots shots = target.labelled(data.read(workers), workers);
    Split split = target.splits(shots, part -> List.of(fit.holdOut(part, seed))).getFirst();
    Choice choice = choose(split.train(), workers);
    Classifier classifier =
        StateEvaluations.trainAndTest(
            target.methods(List.of(model), fit.with(choice.settings), seed, workers).getFirst(),
            shots,
            split);
    classifier.save(out);
    Classifier.Origin origin = classifier.origin();
    Optional<StateReport> test =
        StateEvaluation.storedIn(classifier, shots)
            .map(stored -> new StateReport(stored, target.lost.states));
    console.result(
        new Classified(
            out.toString(),
            origin.family(),
            origin.settings(),
            classifier.plan().sampling().step(),
            classifier.plan().sampling().names(),
            origin.notes(),
            test.map(StateReport::findings),
            choice.trials),
        Console.paragraphs(
            List.of(
                choice.summary,
                choices(
                    classifier,
                    origin.family(),
                    origin.data(),
                    origin.settings(),
                    Table.Row.of("States", Text.some(classifier.rule().classes()))),
                Console.notes(origin.notes()),
                test.map(Console::lines).orElse(List.of()),
                List.of("Wrote " + out + "."))));
  }

  private void predict(Console console, Workers workers) {
    Shots shots = data.read(workers);
    Split split = fit.holdOut(shots.usable(), seed);
    Choice choice = choose(split.train(), workers);
    Predictor predictor =
        Evaluations.trainAndTest(
            target.trainings(List.of(model), fit.with(choice.settings), seed, workers).getFirst(),
            shots,
            split);
    predictor.save(out);

    Provenance origin = predictor.provenance();
    List<String> unusable = Evaluation.unusable(shots);
    List<String> notes = Stream.concat(unusable.stream(), origin.notes().stream()).toList();
    Optional<Evaluation> test = Evaluation.storedIn(predictor, shots);
    console.result(
        new Trained(
            out.toString(),
            origin.family(),
            origin.settings(),
            predictor.plan().sampling().step(),
            predictor.plan().sampling().names(),
            predictor.alarm().threshold(),
            notes,
            test,
            choice.trials),
        Console.paragraphs(
            List.of(
                choice.summary,
                choices(
                    predictor,
                    origin.family(),
                    origin.data(),
                    origin.settings(),
                    Table.Row.of(
                        "Armed",
                        predictor
                            .plan()
                            .sampling()
                            .arming()
                            .map(
                                arming ->
                                    "while |"
                                        + arming.signal()
                                        + "| is at least "
                                        + Text.number(arming.floor())
                                        + " A")
                            .orElse("always")),
                    Table.Row.of("Alarm threshold", Text.number(predictor.alarm().threshold(), 4))),
                Console.notes(notes),
                test.map(Console::lines)
                    .orElse(List.of("Warning window: " + ScoreTables.window(origin.goal()))),
                List.of("Wrote " + out + "."))));
  }

  private static List<String> choices(
      Stored trained,
      String family,
      Provenance.Data data,
      Map<String, String> settings,
      Table.Row... more) {
    FeaturePlan plan = trained.plan();
    List<Table.Row> rows =
        new ArrayList<>(
            List.of(
                Table.Row.of(
                    "Model",
                    family
                        + ", on "
                        + Text.count(
                            data.shots().size(), data.simulated() ? "simulated shot" : "shot")),
                Table.Row.of("Settings", Text.settings(settings)),
                Table.Row.of("Reads", Text.some(plan.sampling().names())),
                Table.Row.of(
                    "Learns from",
                    Text.some(plan.features().stream().map(Feature::signal).distinct().toList())),
                Table.Row.of(
                    "Step",
                    Durations.format(plan.sampling().step())
                        + ", with "
                        + Text.count(plan.width(), "feature"))));
    rows.addAll(List.of(more));
    return Console.pairs(new Table("", "", List.of("", ""), rows));
  }
}
