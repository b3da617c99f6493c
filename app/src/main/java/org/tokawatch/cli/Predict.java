package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Predictions;
import org.tokawatch.evaluation.StatePredictions;
import org.tokawatch.format.TableFormat;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    header = "Write a predictor's score and alarm at each step of each shot.",
    description =
        "The columns are shot, time, score and alarm. The score is empty while there is no plasma. The alarm is 1 from the first crossing of the threshold on. For states they are shot, time, state and a probability for each class. No labels are needed.",
    footer = "  tokawatch predict predictor.tkw new-shots.csv --out scores.csv")
final class Predict extends Task {
  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file from train.")
  Path file;

  @Mixin DataOptions data;
  @Mixin SparkOption spark;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "A .csv or .parquet file.")
  Path out;

  private record Predicted(
      String out, boolean simulated, int shots, int alarms, float threshold, List<String> notes) {}

  @Override
  void run(Console console, Workers workers) {
    TableFormat.forWriting(out);
    checkOutput(out, data, file);
    switch (Stored.load(file)) {
      case Predictor predictor -> predict(predictor, console, workers);
      case Classifier classifier -> classify(classifier, console, workers);
    }
  }

  private void classify(Classifier classifier, Console console, Workers workers) {
    record Classified(
        String out, boolean simulated, int shots, double horizon, Map<String, Long> rows) {}
    Shots shots = data.read(workers);
    Map<String, Long> rows = StatePredictions.write(classifier, shots, out, workers);
    console.result(
        new Classified(out.toString(), shots.simulated(), shots.size(), classifier.horizon(), rows),
        List.of(
            "Wrote %s: the state %s each row of %s. Rows by state: %s."
                .formatted(
                    out,
                    classifier.horizon() > 0
                        ? Durations.format(classifier.horizon()) + " after"
                        : "at",
                    Text.shots(shots.size(), shots.simulated()),
                    Text.some(rows.entrySet()))));
  }

  private void predict(Predictor predictor, Console console, Workers workers) {
    Shots shots = data.read(workers);
    Predictions.Tally tally = Predictions.write(predictor, shots, out, workers);
    List<String> notes = new ArrayList<>(shots.notes());
    if (!tally.unjudged().isEmpty()) {
      notes.add(
          "No alarm does not mean safe in "
              + Text.count(tally.unjudged().size(), "shot")
              + " where the predictor was never armed, or lost the current or the clock: "
              + Text.some(tally.unjudged())
              + ".");
    }
    Set<Long> trained =
        predictor.provenance().data().shots().stream()
            .map(Fingerprint::number)
            .collect(Collectors.toSet());
    int known = shots.keep(id -> trained.contains(id.number())).size();
    if (known > 0) {
      notes.add(
          known
              + " of these shots have the numbers of training shots. Scores on those flatter the predictor.");
    }
    if (predictor.provenance().data().simulated()) {
      notes.add("The predictor was trained on simulated shots.");
    }
    float threshold = predictor.alarm().threshold();
    console.result(
        new Predicted(
            out.toString(), shots.simulated(), shots.size(), tally.alarms(), threshold, notes),
        Console.paragraphs(
            List.of(
                List.of(
                    "Wrote %s: an alarm in %d of %s, at the threshold %s."
                        .formatted(
                            out,
                            tally.alarms(),
                            Text.shots(shots.size(), shots.simulated()),
                            threshold)),
                Console.notes(notes))));
  }
}
