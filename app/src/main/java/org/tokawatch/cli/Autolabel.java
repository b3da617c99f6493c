package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.AutoLabels;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "autolabel",
    header = "Label the states of shots that have none, with a classifier.",
    description =
        "It abstains where it is unsure, and lists the shots most worth a review. Shots that people labelled are left alone. Give the file to --labels.",
    footer = "  tokawatch autolabel states.tkw archive/ --out labels.csv")
final class Autolabel extends Task {
  @Parameters(
      index = "0",
      paramLabel = "PREDICTOR",
      description = "A .tkw file from train --target state.")
  Path file;

  @Mixin DataOptions data;
  @Mixin SparkOption spark;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "The .csv label file to write.")
  Path out;

  @Option(
      names = "--confidence",
      paramLabel = "SHARE",
      converter = Converters.Share.class,
      description = "Abstain on a stay whose mean probability is below this. Default: 70%%.")
  double confidence = 0.7;

  private record Labelled(
      String out,
      boolean simulated,
      int shots,
      int kept,
      long rows,
      long abstained,
      List<AutoLabels.Doubt> review) {}

  @Override
  void run(Console console, Workers workers) {
    if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
      throw new BadInputException("A label file is CSV. End --out with .csv.");
    }
    checkOutput(out, data, file);
    StateLabelFile.requireReplaceable(out);
    if (!(Stored.load(file) instanceof Classifier classifier)) {
      throw new BadInputException(
          file
              + " predicts disruptions. Give one from train --target state; or, to label disruptions, use convert --labels detect.");
    }
    Shots shots = data.read(workers);
    AutoLabels labels = AutoLabels.of(classifier, shots, confidence, workers);
    StateLabelFile.write(labels.stays(), data.labelTable(shots), out);
    List<String> lines =
        new ArrayList<>(
            List.of(
                "Wrote %s: model-labelled states for %s. It abstained on %s of their %s, and left alone %s that people labelled."
                    .formatted(
                        out,
                        Text.shots(labels.stays().size(), shots.simulated()),
                        Text.percent(labels.abstained() / (double) labels.rows()),
                        Text.count(labels.rows(), "row"),
                        Text.count(labels.kept(), "shot"))));
    labels
        .review()
        .forEach(
            doubt ->
                lines.add(
                    "Worth a review: shot %s, with %s unlabelled."
                        .formatted(
                            new ShotId(doubt.machine(), doubt.shot()),
                            Text.percent(doubt.abstained()))));
    lines.add("Review them with: tokawatch workbench DATA --labels " + out);
    console.result(
        new Labelled(
            out.toString(),
            shots.simulated(),
            labels.stays().size(),
            labels.kept(),
            labels.rows(),
            labels.abstained(),
            labels.review()),
        lines);
  }
}
