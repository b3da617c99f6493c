package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
}
