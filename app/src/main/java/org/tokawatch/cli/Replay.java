package org.tokawatch.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.live.Latencies;
import org.tokawatch.predictor.Stored;
import org.tokawatch.report.Table;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    header = "Play shots at their own pace through what stream runs, and report the latency.",
    footer = "  tokawatch replay predictor.tkw shots.parquet --shots 20")
final class Replay extends Task {
  private static final int BAR = 40;

  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file.")
  Path file;

  @Mixin DataOptions data;

  @Option(
      names = "--shots",
      paramLabel = "N",
      order = 0,
      description = "Play at most so many, spread through DATA. Default: 10.")
  int count = 10;

  @Option(
      names = "--speed",
      paramLabel = "X",
      order = 1,
      description = "A multiple of the shots' own pace. Default: 1.")
  double speed = 1;

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      order = 2,
      converter = Converters.Seconds.class,
      description = "Default: one step of the predictor, at that speed.")
  @Nullable Double deadline;

  private record Replayed(
      boolean simulated, int shots, double speed, @JsonUnwrapped Latencies latencies) {}

  @Override
  void run(Console console, Workers workers) {
    BadInputException.requireRange("The number of shots", count, 1, 1e9);
    Stored stored = Stored.load(file).live();
    Shots all = data.readFor(stored, workers);
    Shots shots = all.spread(count);
    Latencies found =
        Latencies.of(
            stored,
            shots,
            speed,
            Objects.requireNonNullElse(deadline, stored.plan().sampling().step() / speed),
            workers.progress());
    long most = found.histogram().stream().mapToLong(Latencies.Bin::samples).max().orElse(1);
    console.result(
        new Replayed(shots.simulated(), shots.size(), speed, found),
        Console.paragraphs(
            List.of(
                List.of(
                    "Played %s from %d of %s, at %s times their pace, with %s."
                        .formatted(
                            Text.count(found.samples(), "sample"),
                            shots.size(),
                            Text.shots(all.size(), shots.simulated()),
                            Text.number(speed),
                            Text.count(found.counts().alarms(), "alarm")),
                    "From when a sample was due to its answer: p50 %s, p99 %s, p99.9 %s, maximum %s."
                        .formatted(
                            micros(found.p50()),
                            micros(found.p99()),
                            micros(found.p999()),
                            micros(found.maximum())),
                    "Missed the deadline of %s: %s."
                        .formatted(micros(found.deadline()), Text.count(found.missed(), "sample"))),
                new Table(
                        "",
                        "",
                        List.of("up to", "samples", ""),
                        found.histogram().stream()
                            .map(
                                bin ->
                                    Table.Row.of(
                                        micros(bin.upTo()),
                                        Long.toString(bin.samples()),
                                        "#".repeat((int) Math.ceilDiv(BAR * bin.samples(), most))))
                            .toList())
                    .lines())));
  }

  private static String micros(double seconds) {
    return Text.number(1e6 * seconds, 3) + "us";
  }
}
