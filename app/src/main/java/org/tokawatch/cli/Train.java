package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Sampling;
import org.tokawatch.format.TableFormat;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.report.ScoreTables;
import org.tokawatch.report.Table;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    header = "Train a predictor, and test it on held-out shots.",
    description =
        "It prints and stores the figures of a twin that was fitted without a quarter of the shots. The predictor itself is fitted on all of them.",
    footer = "  tokawatch train shots.parquet --warning 10ms..100ms --out predictor.tkw")
final class Train extends Task {
  @Mixin DataOptions data;
  @Mixin FitOptions fit;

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
      description = "${COMPLETION-CANDIDATES}. Default: the first.")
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
      Optional<Evaluation> heldOut) {}

  @Override
  void run(Console console, Workers workers) {
    Training training = fit.trainings(List.of(model), seed, workers).getFirst();
    if (TableFormat.of(out).isPresent()) {
      throw new BadInputException(
          out + " is the name of a table, and train writes a predictor. End --out with .tkw.");
    }
    checkOutput(out, data);
    Shots shots = data.read(workers);
    Predictor predictor =
        Evaluations.trainAndTest(training, shots, fit.holdOut(shots.usable(), seed));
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
            test),
        Console.paragraphs(
            List.of(
                Console.pairs(choices(predictor)),
                Console.notes(notes),
                test.map(Console::lines)
                    .orElse(List.of("Warning window: " + ScoreTables.window(origin.goal()))),
                List.of("Wrote " + out + "."))));
  }

  private static Table choices(Predictor predictor) {
    Provenance origin = predictor.provenance();
    Sampling sampling = predictor.plan().sampling();
    return new Table(
        "",
        "",
        List.of("", ""),
        List.of(
            Table.Row.of(
                "Model",
                origin.family()
                    + ", on "
                    + Text.count(
                        origin.data().shots().size(),
                        origin.data().simulated() ? "simulated shot" : "shot")),
            Table.Row.of(
                "Settings",
                origin.settings().entrySet().stream()
                    .map(Object::toString)
                    .collect(Collectors.joining(" "))),
            Table.Row.of("Signals", Text.some(predictor.plan().signals())),
            Table.Row.of(
                "Step",
                Durations.format(sampling.step())
                    + ", with "
                    + Text.count(predictor.plan().features().size(), "feature")),
            Table.Row.of(
                "Armed",
                sampling
                    .arming()
                    .map(
                        arming ->
                            "while |"
                                + arming.signal()
                                + "| is at least "
                                + Text.number(arming.floor())
                                + " A")
                    .orElse("always")),
            Table.Row.of("Alarm threshold", Text.number(predictor.alarm().threshold(), 4))));
  }
}
