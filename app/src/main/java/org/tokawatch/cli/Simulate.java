package org.tokawatch.cli;

import java.nio.file.Path;
import java.util.List;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.TableFormat;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "simulate",
    header = "Write simulated shots, to try things on.",
    description =
        "The plasma is a 0-D caricature. Its shots are marked as simulated wherever they show.",
    footer = "  tokawatch simulate --machine medium --shots 300 --out shots.parquet")
final class Simulate extends Task {
  @Option(
      names = "--machine",
      paramLabel = "SIZE",
      description =
          "short-pulse (120 ms at 5 kHz), medium (3 s at 500 Hz) or large (10 s at 1 kHz); or rmp, for ELM states. Default: medium.")
  String machine = "medium";

  @Option(names = "--shots", paramLabel = "N", description = "Default: 300.")
  int count = 300;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "A .csv or .parquet file.")
  Path out;

  @Override
  void run(Console console, Workers workers) {
    TableFormat.forWriting(out);
    Outputs.check(out, List.of());
    Convert.writeAndTell(shots(), out, console, workers);
  }

  private Shots shots() {
    enum Size {
      SHORT_PULSE,
      MEDIUM,
      LARGE,
      RMP
    }
    Size size = Text.choice(machine, Size.values());
    return size == Size.RMP
        ? RmpSimulator.shots(count, seed)
        : Simulator.shots(Machine.valueOf(size.name()), count, seed);
  }
}
