package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.format.TableFormat;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    header = "Write a predictor's score and alarm at each step of each shot.",
    description =
        "The columns are shot, time, score and alarm. The score is empty while there is no plasma. The alarm is 1 from the first crossing of the threshold on. No labels are needed.",
    footer = "  tokawatch predict predictor.tkw new-shots.csv --out scores.csv")
final class Predict extends Task {
  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file from train.")
  Path file;

  @Mixin DataOptions data;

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
    Predictor predictor = Predictor.load(file);
    Shots shots = data.read(workers);
    ScoreFile.Tally tally = ScoreFile.write(predictor, shots, out, workers);
    List<String> notes = new ArrayList<>(shots.notes());
    if (!tally.unjudged().isEmpty()) {
      notes.add(
          "No alarm does not mean safe in "
              + Text.count(tally.unjudged().size(), "shot")
              + " where the predictor was never armed, or lost the current or the clock: "
              + Text.some(tally.unjudged())
              + ".");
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
                            Text.count(shots.size(), shots.simulated() ? "simulated shot" : "shot"),
                            threshold)),
                Console.notes(notes))));
  }
}
