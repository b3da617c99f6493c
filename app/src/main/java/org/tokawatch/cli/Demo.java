package org.tokawatch.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.report.Report;
import org.tokawatch.shot.ShotId;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Comparison;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.work.Conversion;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    header = "Simulate shots, train, compare models and write a report.",
    description =
        "Leaves shots.parquet and predictor.tkw beside the report, to try the other commands on.",
    footer = "  tokawatch demo --out my-demo")
final class Demo extends Task {
  private static final int SHOTS = 600;

  @Option(names = "--out", paramLabel = "DIR", description = "Default: tokawatch-demo.")
  Path out = Path.of("tokawatch-demo");

  @Override
  void run(Console console, Workers workers) {
    Path table = out.resolve("shots.parquet");
    Path predictor = out.resolve("predictor.tkw");
    if (Files.exists(table) && !Shots.read(table).ids().stream().allMatch(ShotId::simulated)) {
      throw new BadInputException(
          table + " holds shots that are not simulated, and would be lost. Give another --out.");
    }
    Stream.of(table, predictor, Report.fileIn(out)).forEach(AtomicFile::requireWritable);
    Shots shots = Simulator.shots(Machine.MEDIUM, SHOTS, seed).inMemory();
    Training common = Training.of(Boosting.defaults()).seed(seed).with(workers).pacedBy(shots);
    Split split = shots.split(0.3);
    Evaluation evaluation =
        Comparison.of(Families.configure(common, Families.QUICK, Map.of()))
            .run(shots, List.of(split));
    common.fit(split.train()).save(predictor);
    Conversion.write(shots, table, workers);
    console.evaluation(
        evaluation.noting(
            List.of(
                "The simulated shots are in "
                    + table
                    + ", and a predictor for them is in "
                    + predictor
                    + ".")),
        out,
        workers);
  }
}
