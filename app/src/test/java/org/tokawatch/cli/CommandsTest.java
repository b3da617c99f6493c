package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import tools.jackson.databind.JsonNode;

class CommandsTest {
  private static final String FIT = " --warning 2ms..20ms --step 1ms --set trees=20";

  @TempDir static Path folder;

  private static Run run(String line) {
    return Run.of(folder, line);
  }

  @BeforeAll
  static void simulateAndTrain() throws IOException {
    run("simulate --machine short-pulse --shots 90 --out @old.parquet").succeeded();
    run("simulate --machine short-pulse --shots 40 --seed 1 --out @new.csv").succeeded();
    run("train @old.parquet --model boosting --out @p.tkw" + FIT).succeeded();
    byte[] predictor = Files.readAllBytes(folder.resolve("p.tkw"));
    Files.write(folder.resolve("cut.tkw"), Arrays.copyOf(predictor, predictor.length / 2));
    Files.writeString(folder.resolve("empty.csv"), "");
    Files.writeString(folder.resolve("timeless.csv"), "shot,ip\n1,5\n");
    Files.writeString(folder.resolve("text.csv"), "shot,time,ip\n1,0,5\n1,0.001,five\n");
    Files.writeString(folder.resolve("bare.csv"), "shot,time,ip\n1,0,9e4\n1,0.001,9e4\n");
    Files.writeString(folder.resolve("bad.toml"), "warnign = '1ms..2ms'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      train @empty.csv --out @none                          | empty.csv is empty
      train @absent.csv --out @none                         | no such file
      train @timeless.csv --out @none                       | no 'time' column
      convert @text.csv --out @none.csv                     | line 3, column 'ip': 'five' is not a number
      train @bare.csv --out @none                           | has no labels
      predict @cut.tkw @new.csv --out @none.csv             | cut off
      predict @p.tkw @bare.csv --out @none.csv              | no values of 'c_iii'
      train @new.csv --step 5 --out @none                   | has no unit
      train @new.csv --false-alarms 5 --out @none           | as in 5% or 0.05
      train @new.csv --model xgb --out @none                | Choose among: auto, boosting
      train @new.csv --set tres=5 --out @none               | no setting 'tres'
      train @new.csv --set trees=5 --out @none              | add --model boosting
      train @new.csv --signals sxr,nope --out @none         | no signal 'nope'
      train @new.csv --config @bad.toml --out @none         | no option 'warnign'
      train --out @none                                     | DATA is missing
      convert @new.csv --out @new.csv                       | one of the inputs
      export @p.tkw --to c --prefix 9 --out @none          | cannot start names in C
      export @p.tkw --to rust --out @none                   | not one of: c, onnx
      stream @p.tkw --udp 70000                             | The port
      trian @new.csv                                        | Did you mean train
      """)
  void badInputGetsOneMessageAndLeavesNothing(String line, String message) {
    String[] before = folder.toFile().list();
    Run run = run(line);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines().filter(each -> !each.endsWith("%")))
        .singleElement()
        .asString()
        .contains(message);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void scoringWhatPredictWroteGivesWhatEvaluateDoes() {
    run("predict @p.tkw @new.csv --out @scores.csv").succeeded();
    JsonNode scored =
        run("score @scores.csv @new.csv --warning 2ms..20ms --json").json().at("/models/0");
    JsonNode evaluated = run("evaluate @p.tkw @old.parquet @new.csv --json").json().at("/models/0");
    assertThat(evaluated.get("shots")).hasSize(40).isEqualTo(scored.get("shots"));
    assertThat(evaluated.get("auc")).isEqualTo(scored.get("auc"));
  }

  @Test
  void shufflingTheRowsChangesNoScore() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve("new.csv")));
    Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
    Files.write(folder.resolve("shuffled.csv"), lines);
    run("predict @p.tkw @new.csv --out @a.csv").succeeded();
    run("predict @p.tkw @shuffled.csv --out @b.csv").succeeded();
    assertThat(folder.resolve("b.csv")).hasSameTextualContentAs(folder.resolve("a.csv"));
  }

  @Test
  void typedOptionsWinOverAConfigFile() throws IOException {
    Files.writeString(
        folder.resolve("run.toml"),
        "model = 'forest'\nstep = '2ms'\nsignals = ['sxr', 'hxr']\nfolds = 3\n[set]\ntrees = 7\nforest.depth = 3\n");
    JsonNode trained =
        run("train @new.csv --config @run.toml --step 1ms --set trees=5 --out @c.tkw --json")
            .json();
    assertThat(
            Stream.of("/model", "/step", "/inputs/1", "/settings/trees", "/settings/depth")
                .map(key -> trained.at(key).asString()))
        .containsExactly("forest", "0.001", "hxr", "5", "3");
  }

  @Test
  void aConfigFileLetsAnEarlierOutputBeReplacedButNotItself() throws IOException {
    Files.writeString(folder.resolve("seed.toml"), "seed = 1\n");
    Path earlier = Files.writeString(folder.resolve("earlier.csv"), "a,b\n");
    run("convert @new.csv --config @seed.toml --out @earlier.csv").succeeded();
    assertThat(earlier).content().contains("time_until_disrupt");
    assertThat(run("train @new.csv --config @seed.toml --out @seed.toml").err())
        .contains("one of the inputs");
  }

  @Test
  void aComparisonTakesInAnotherToolAndKeepsItsNameAsText() throws IOException {
    run("predict @p.tkw @new.csv --out @<img>.csv").succeeded();
    JsonNode findings =
        run("compare @old.parquet --test @new.csv --models boosting --scores @<img>.csv --out @report --json"
                + FIT)
            .json();
    assertThat(findings.at("/models/1/shots")).isEqualTo(findings.at("/models/0/shots"));
    assertThat(Files.readString(folder.resolve("report/report.html")))
        .contains("&lt;img&gt;.csv", "These shots are simulated")
        .doesNotContain("<img>", folder.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "demo",
        "simulate",
        "convert",
        "train",
        "predict",
        "evaluate",
        "score",
        "compare",
        "calibrate",
        "study",
        "tune",
        "autolabel"
      })
  void helpShowsAnExample(String command) {
    assertThat(run(command + " --help").succeeded().out())
        .contains("Example:\n  tokawatch " + command);
  }

  @Test
  void inspectsDraftReadsAsTheDataDoesAndTrainShowsTheSameFindings() throws IOException {
    Files.writeString(folder.resolve("twice.csv"), "shot,time,<b>x\n1,0,1\n1,1,2\n1,1,4\n1,2,9\n");
    JsonNode found =
        Run.of(folder, "inspect @twice.csv --draft @twice.toml --out @inspection --json").json();
    assertThat(
            found
                .get("findings")
                .valueStream()
                .map(finding -> finding.get("kind").asString() + finding.get("shots")))
        .containsExactly("duplicate-times[1]");
    assertThat(Run.of(folder, "inspect @twice.toml --json").json()).isEqualTo(found);
    assertThat(Files.readString(folder.resolve("inspection/report.html")))
        .contains("&lt;b&gt;x")
        .doesNotContain("<b>x");
    assertThat(Run.of(folder, "inspect @twice.csv --draft @twice.toml").code()).isEqualTo(2);

    Simulator.shots(Machine.SHORT_PULSE, 60, 0)
        .with("answer", "", shot -> shot.signal("ip").map(ip -> ip.map(_ -> shot.label().time())))
        .write(folder.resolve("leaky.parquet"));
    JsonNode trained =
        Run.of(folder, "train @leaky.parquet --model threshold --out @leaky.tkw --json").json();
    assertThat(trained.get("findings"))
        .isNotEmpty()
        .isEqualTo(Run.of(folder, "inspect @leaky.parquet --json").json().get("findings"));
    assertThat(trained.get("inputs").toString()).doesNotContain("answer");
  }

  @Test
  void replayTimesEverySample() {
    JsonNode replayed = run("replay @p.tkw @new.csv --shots 2 --speed 5 --json").json();
    assertThat(
            replayed
                .get("histogram")
                .valueStream()
                .mapToLong(bin -> bin.get("samples").asLong())
                .sum())
        .isPositive()
        .isEqualTo(replayed.get("samples").asLong());
  }
}
