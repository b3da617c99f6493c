package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ExplainTest {
  @TempDir static Path folder;

  private static Run run(String line) {
    return Run.of(folder, line);
  }

  @BeforeAll
  static void simulateAndTrain() {
    run("simulate --machine short-pulse --shots 90 --out @old.parquet").succeeded();
    run("simulate --machine short-pulse --shots 30 --seed 1 --out @new.parquet").succeeded();
    run("train @old.parquet --out @p.tkw --warning 2ms..20ms --step 1ms --model boosting --set trees=20")
        .succeeded();
  }

  @Test
  void oneShotIsExplainedAsAmongOthersAndItsTableAddsUp() throws IOException {
    JsonNode alarm = run("explain @p.tkw @new.parquet --json").json().get("alarms").get(0);
    long number = alarm.get("shot").asLong();
    JsonNode alone = run("explain @p.tkw @new.parquet --json --out @one --shot " + number).json();
    assertThat(alone.get("alarms").valueStream()).containsExactly(alarm);
    assertThat(Files.readString(folder.resolve("one/report.html")))
        .contains("id=\"shot-" + number + "\"", "href=\"#shot-" + number + "\"", "are simulated");
    List<String> table = Files.readAllLines(folder.resolve("one/attributions.csv"));
    assertThat(table.getFirst())
        .startsWith("shot,time,alarm,output,baseline,by_")
        .endsWith(",machine");
    List<String> cells = List.of(table.getLast().split(",", -1));
    assertThat(cells.subList(4, cells.size() - 1).stream().mapToDouble(Double::parseDouble).sum())
        .isCloseTo(Double.parseDouble(cells.get(3)), within(1e-6));
  }

  @Test
  void anUnknownShotIsRefusedAndLeavesNothing() {
    Run run = run("explain @p.tkw @new.parquet --shot 5 --out @none");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("new.parquet has no shot 5");
    assertThat(folder.resolve("none")).doesNotExist();
  }

  @Test
  void theShotBrowserOfAnEvaluationGivesTheCommand() throws IOException {
    run("evaluate @p.tkw @new.parquet --out @evaluation").succeeded();
    assertThat(Files.readString(folder.resolve("evaluation/report.html")))
        .contains("data-explain=\"tokawatch explain p.tkw new.parquet\"");
  }

  @Test
  void aClassifierOfStatesLeansOnTheLight() {
    run("simulate --machine rmp --shots 8 --out @rmp.parquet").succeeded();
    run("train @rmp.parquet --target state --model forest --set trees=5 --signals h_alpha,gas --out @s.tkw")
        .succeeded();
    JsonNode found = run("explain @s.tkw @rmp.parquet --most 2 --json --out @states").json();
    assertThat(found.get("method").asString()).isEqualTo("occlusion");
    assertThat(found.get("signals").get(0).get("signal").asString()).isEqualTo("h_alpha");
  }
}
