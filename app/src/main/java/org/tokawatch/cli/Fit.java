package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.report.StateReport;
import org.tokawatch.report.Table;
import org.tokawatch.search.Trial;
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
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  String model;

  Fit(String defaultModel) {
    model = defaultModel;
  }

  static final class ModelNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Families.names().iterator();
    }
  }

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

    checkPredictorOutput(out, data);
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
    Shots shots = target.labelled(data.audited(fit, console, workers), workers);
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
                Trained.choices(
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
    Shots shots = data.audited(fit, console, workers);
    Split split = fit.holdOut(shots.usable(), seed);
    Choice choice = choose(split.train(), workers);
    Predictor predictor =
        Evaluations.trainAndTest(
            target.trainings(List.of(model), fit.with(choice.settings), seed, workers).getFirst(),
            shots,
            split);
    predictor.save(out);

    Trained trained = Trained.of(predictor, out, shots, choice.trials);
    console.result(trained, Console.paragraphs(List.of(choice.summary, trained.lines())));
  }
}
