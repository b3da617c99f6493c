package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import tools.jackson.databind.JsonNode;

/** Each study from end to end, with models too small to have skill. */
class StudiesTest {
  @TempDir Path folder;

  @Test
  void adityaRunsOnAClockThatStartsAnywhere() throws IOException {
    Simulator.shots(Machine.SHORT_PULSE, 90, 0)
        .mapped(
            shot ->
                shot.withSignals(
                    (_, signal) ->
                        new Signal(
                            Arrays.stream(signal.times()).map(time -> time + 40).toArray(),
                            signal.values())))
        .relabelled(_ -> Label.NONE)
        .write(folder.resolve("late.parquet"));
    JsonNode found =
        Run.of(folder, "study aditya @late.parquet --set updates=2 --step 1ms --out @aditya --json")
            .json();
    assertThat(found.get("shift").asDouble()).isEqualTo(0.016);
    assertThat(found.get("by_warning")).hasSize(2 * 16);
    assertThat(found.get("mixes").valueStream().map(mix -> mix.get("shots").asInt()).distinct())
        .hasSize(1);
    assertThat(Files.readString(folder.resolve("aditya/report.html")))
        .contains("Beside the paper", "Departures", "clock baseline");
  }

  @Test
  void jetRunsWithoutSomeSignalsAndOnAnotherMachine() {
    Simulator.shots(Machine.MEDIUM, 80, 0)
        .mapped(
            shot ->
                shot.withSignals(
                    (name, signal) ->
                        signal.every(5).map(value -> name.equals("li") ? Double.NaN : value)))
        .write(folder.resolve("a.parquet"));
    Simulator.shots(Machine.LARGE, 20, 1)
        .mapped(shot -> shot.withSignals((_, signal) -> signal.every(20)))
        .write(folder.resolve("b.parquet"));
    JsonNode found =
        Run.of(
                folder,
                "study jet @a.parquet --test @b.parquet --set updates=2 --set trees=10 --out @jet --json")
            .json();
    assertThat(found.at("/inputs/1/signals").valueStream().map(JsonNode::asString))
        .containsExactly(
            "ip_over_bt", "mode_fraction", "greenwald_fraction", "power_fraction", "q95");
    assertThat(
            found
                .at("/inputs/0/importance")
                .valueStream()
                .mapToDouble(each -> each.get("share").asDouble())
                .sum())
        .isCloseTo(1, within(1e-9));
    assertThat(found.at("/transfer/results")).hasSize(10);
  }

  @Test
  void theTwoSearchesRunAsStudiesAndAsCommands() throws IOException {
    Simulator.shots(Machine.MEDIUM, 110, 0)
        .mapped(shot -> shot.withSignals((_, signal) -> signal.every(5)))
        .write(folder.resolve("a.parquet"));
    JsonNode apodis =
        Run.of(
                folder,
                "study apodis @a.parquet --population 4 --generations 2 --signals ip,n_equal_1_mode --out @apodis --json")
            .json();
    assertThat(apodis.at("/evolved/generations")).hasSize(2);
    assertThat(apodis.get("campaigns")).hasSize(2);

    JsonNode murari =
        Run.of(folder, "study boundary @a.parquet --signals n_equal_1_mode,li --out @murari --json")
            .json();
    assertThat(murari.get("floor").asDouble()).isBetween(3e5, 7e5);
    assertThat(
            murari
                .get("thresholds")
                .valueStream()
                .limit(8)
                .map(row -> -row.at("/false_alarms/count").asInt())
                .toList())
        .isSorted();

    JsonNode evolved =
        Run.of(
                folder,
                "evolve @a.parquet --population 4 --generations 1 --signals ip,z_cur --out @evolved.tkw --json")
            .json();
    assertThat(
            evolved
                .at("/held_out/models")
                .valueStream()
                .map(model -> model.get("name").asString())
                .collect(Collectors.joining(", ")))
        .isIn("evolved apodis, fixed apodis", "fixed apodis, evolved apodis (not kept)");
    assertThat(Files.readString(folder.resolve("evolved-report/report.html")))
        .contains("Fitness by generation");

    Files.createDirectory(folder.resolve("none"));
    Files.writeString(folder.resolve("none/equation.tkw"), "stale");
    assertThat(
            Run.of(folder, "boundary @a.parquet --signals bt,p_in --out @none").succeeded().out())
        .contains("No equation is given");
    assertThat(folder.resolve("none/equation.tkw")).doesNotExist();
  }
}
