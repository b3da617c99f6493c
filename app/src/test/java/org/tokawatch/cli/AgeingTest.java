package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Faults, drift, calibration and retraining, on simulated campaigns. */
class AgeingTest {
  private static final String FIT =
      " --warning 2ms..20ms --step 1ms --signals v_loop,mirnov,sxr --set trees=20";

  @TempDir static Path folder;

  private static Run run(String line) {
    return Run.of(folder, line);
  }

  /** The loop voltage reads 40% high. */
  private static Shots drifted(int shots, long seed) {
    return Simulator.shots(Machine.SHORT_PULSE, shots, seed)
        .with("v_loop", "V", shot -> shot.signal("v_loop").map(loop -> loop.map(v -> 1.4 * v)));
  }

  @BeforeAll
  static void simulateAndTrain() {
    Simulator.shots(Machine.SHORT_PULSE, 200, 0).write(folder.resolve("old.parquet"));
    Simulator.shots(Machine.SHORT_PULSE, 100, 1).write(folder.resolve("same.parquet"));
    drifted(200, 2).write(folder.resolve("recent.parquet"));
    drifted(200, 3).write(folder.resolve("next.parquet"));
    run("train @old.parquet --model boosting --out @p.tkw" + FIT).succeeded();
  }

  private static List<String> named(JsonNode findings) {
    return findings
        .required("drift")
        .valueStream()
        .filter(input -> input.get("drifted").asBoolean())
        .map(input -> input.get("signal").asString())
        .toList();
  }

  @Test
  void aPlantedDriftIsNamedAndNothingElse() throws IOException {
    assertThat(named(run("evaluate @p.tkw @same.parquet --json").json())).isEmpty();
    assertThat(named(run("evaluate @p.tkw @next.parquet --json").json())).containsExactly("v_loop");
    assertThat(run("evaluate @p.tkw @next.parquet --out @aged").succeeded().out())
        .contains("v_loop has drifted");
    assertThat(Files.readString(folder.resolve("aged/report.html")))
        .contains("v_loop has drifted", "Rates by block of shots");
  }

  @Test
  void calibratingRestoresTheBudgetOnLaterShots() throws IOException {
    byte[] original = Files.readAllBytes(folder.resolve("p.tkw"));
    JsonNode before = run("evaluate @p.tkw @next.parquet --json").json().at("/models/0");
    run("calibrate @p.tkw @recent.parquet --out @c.tkw").succeeded();
    JsonNode after =
        run("evaluate @c.tkw @recent.parquet @next.parquet --json").json().at("/models/0");

    assertThat(before.at("/false_alarms/low").asDouble()).isGreaterThan(0.1);
    assertThat(after.at("/false_alarms/low").asDouble()).isLessThan(0.05);
    assertThat(after.at("/on_time/count").asInt()).isPositive();
    assertThat(after.get("shots")).hasSize(200);
    assertThat(folder.resolve("p.tkw")).hasBinaryContent(original);
    assertThat(run("evaluate @c.tkw @old.parquet").err()).contains("It stores no figures");
  }

  @Test
  void trainingShotsSetNoThresholdAndCalibrationShotsMaySetAnother() {
    JsonNode alone = run("calibrate @p.tkw @recent.parquet --out @a.tkw --json").json();
    JsonNode mixed =
        run("calibrate @a.tkw @old.parquet @recent.parquet --out @b.tkw --json").json();
    assertThat(mixed.get("after")).isEqualTo(alone.get("after"));

    run("calibrate @p.tkw @recent.parquet @next.parquet --latest 60 --false-alarms 10% --out @l.tkw")
        .succeeded();
    Provenance origin = Predictor.load(folder.resolve("l.tkw")).provenance();
    assertThat(origin.goal().falseAlarms()).isEqualTo(0.1);
    assertThat(origin.data().shots().stream().filter(Fingerprint::calibration))
        .hasSize(60)
        .allMatch(shot -> shot.number() > 300_140);
    assertThat(origin.notes()).filteredOn(note -> note.startsWith("The threshold")).hasSize(1);
  }

  @Test
  void faultsAreSeededAndALostCurrentFaultsTheMonitor() {
    String line = "evaluate @p.tkw @same.parquet --faults --fault-delay 0ms --json";
    JsonNode findings = run(line).json();
    JsonNode faults = findings.get("faults");
    assertThat(faults.at("/unharmed/on_time")).isEqualTo(findings.at("/models/0/on_time"));
    assertThat(faults.get("results")).hasSize(4 * 5);
    for (JsonNode result : faults.get("results")) {
      String fault = result.get("fault").asString();
      if (fault.equals("late")) {
        assertThat(result.get("on_time")).isEqualTo(faults.at("/unharmed/on_time"));
      } else if (fault.equals("lost") && result.get("signal").asString().equals("ip")) {
        assertThat(result.get("faulted").asInt()).isGreaterThan(90);
        assertThat(result.get("clearly_worse").asBoolean()).isTrue();
      }
    }
    assertThat(run(line + " --threads 1").json()).isEqualTo(findings);
    assertThat(run(line + " --seed 1").json().at("/faults/results"))
        .isNotEqualTo(faults.get("results"));
  }

  @Test
  void aClassifierIsTriedWithFaultsToo() {
    run("simulate --machine rmp --shots 8 --out @rmp.parquet").succeeded();
    run("simulate --machine rmp --shots 3 --seed 1 --out @rmp2.parquet").succeeded();
    run("train @rmp.parquet --target state --model boosting --set trees=5 --out @s.tkw")
        .succeeded();
    JsonNode faults = run("evaluate @s.tkw @rmp2.parquet --faults --json").json().get("faults");
    assertThat(
            faults
                .get("results")
                .valueStream()
                .mapToDouble(each -> each.at("/kappa/value").asDouble())
                .min()
                .orElseThrow())
        .isLessThan(faults.at("/unharmed/kappa/value").asDouble() - 0.1);
  }

  @Test
  void retrainingShedsTheFalseAlarmsOfADrift() {
    JsonNode findings =
        run("compare @old.parquet @recent.parquet @next.parquet --walk-forward --folds 3 --models boosting --out @walk --json"
                + FIT)
            .json();
    JsonNode once = run("evaluate @p.tkw @recent.parquet @next.parquet --json").json();
    assertThat(findings.at("/models/1/name").asString()).isEqualTo("boosting trained once");
    assertThat(findings.at("/models/1/shots")).isEqualTo(once.at("/models/0/shots"));
    assertThat(findings.at("/retraining/0/false_alarms/high").asDouble(1)).isNegative();
  }

  @Test
  void aFileWithoutMediansEvaluatesWithoutDrift() throws IOException {
    Path copy = Files.copy(folder.resolve("p.tkw"), folder.resolve("plain.tkw"));
    try (FileSystem zip = FileSystems.newFileSystem(copy)) {
      Path file = zip.getPath("predictor.json");
      JsonNode manifest = new JsonMapper().readTree(Files.readString(file));
      for (JsonNode print : manifest.findParents("medians")) {
        ((ObjectNode) print).remove(List.of("medians", "calibration"));
      }
      Files.writeString(file, manifest.toString());
    }
    JsonNode findings = run("evaluate @plain.tkw @same.parquet --json").json();
    assertThat(findings.has("drift")).isFalse();
    assertThat(findings.get("models"))
        .isEqualTo(run("evaluate @p.tkw @same.parquet --json").json().get("models"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      calibrate @p.tkw @same.parquet --latest 12 --out @none    | budget of 5% takes 19
      calibrate @p.tkw @old.parquet --out @none                 | leaving out 200 shots
      calibrate @p.tkw @same.parquet --latest 0 --out @none     | --latest must be
      calibrate @p.tkw @same.parquet --out @p.tkw               | one of the inputs
      evaluate @p.tkw @old.parquet --faults --out @none         | faults cannot be tried
      evaluate @p.tkw @same.parquet --fault-noise 5%            | without --faults
      compare @same.parquet --walk-forward --folds 2 --out @none       | at least 3 blocks
      compare @same.parquet --walk-forward --split random --out @none  | in the order of its shots
      """)
  void badInputGetsOneMessageAndLeavesNothing(String line, String message) {
    Run run = run(line);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(folder.resolve("none")).doesNotExist();
  }
}
