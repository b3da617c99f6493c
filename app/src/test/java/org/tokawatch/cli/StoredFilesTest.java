package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.study.Families;

/** What users stored with an earlier release still opens, and means the same. */
class StoredFilesTest {
  private static final Path STORED = Path.of("src/test/resources/format-1").toAbsolutePath();

  static Stream<Arguments> predictors() {
    return Stream.concat(
        Families.names().stream().map(family -> Arguments.of(family, "shot.csv")),
        Stream.of(Arguments.of("equation", "mode.csv"), Arguments.of("states", "light.csv")));
  }

  private static String[] cells(Path table) throws IOException {
    return Files.readString(table).split("[,\\r\\n]", -1);
  }

  @ParameterizedTest
  @MethodSource("predictors")
  void aPredictorGivesWhatItGave(String name, String shot, @TempDir Path folder)
      throws IOException {
    Files.copy(STORED.resolve(name + ".tkw"), folder.resolve("p.tkw"));
    Files.copy(STORED.resolve(shot), folder.resolve("shot.csv"));
    Run.of(folder, "predict @p.tkw @shot.csv --out @now.csv").succeeded();
    String[] then = cells(STORED.resolve(name + ".csv"));
    String[] now = cells(folder.resolve("now.csv"));
    assertThat(now).hasSameSizeAs(then);
    for (int cell = 0; cell < then.length; cell++) {
      if (!now[cell].equals(then[cell])) {
        assertThat(Double.parseDouble(now[cell]))
            .isCloseTo(Double.parseDouble(then[cell]), within(1e-4));
      }
    }
  }

  @Test
  void disruptionLabelsOpen() {
    Shots shots =
        Labelling.fromFile(
            Shots.read(STORED.resolve("shot.csv")), STORED.resolve("disruption-labels.csv"));
    assertThat(shots.labels().values())
        .containsExactly(Label.disruptive(0.055, "locked mode", "the simulator"));
  }

  @Test
  void stateLabelsOpen(@TempDir Path folder) throws IOException {
    Files.copy(STORED.resolve("light.csv"), folder.resolve("light.csv"));
    Files.copy(STORED.resolve("state-labels.csv"), folder.resolve("labels.csv"));
    Run.of(folder, "convert @light.csv --labels @labels.csv --out @both.csv").succeeded();
    List<String> rows = Files.readAllLines(folder.resolve("both.csv"));
    assertThat(rows.subList(1, 40)).allMatch(row -> row.contains("ELMing"));
    assertThat(rows.subList(40, 44)).allMatch(row -> row.contains("mitigated"));
  }

  @Test
  void theWorkbenchsLabelsOpen() {
    Path file = STORED.resolve("workbench-labels.csv");
    Shots data = Shots.read(STORED.resolve("shot.csv"));
    Shot shot = Labelling.fromFile(data, file).load(data.ids().getFirst());
    assertThat(shot.label().time()).isEqualTo(0.055);
    assertThat(shot.label().cause()).isEqualTo("locked mode");
    assertThat(shot.label().outcomeSource()).isEqualTo("labelled by a script in the workbench");
    assertThat(shot.states().names().subList(0, 100)).containsOnly("ramp-up");
    assertThat(shot.states().names().subList(100, 275)).containsOnly("flat-top");
    assertThat(shot.states().names().subList(275, 300)).containsOnly("");
    assertThat(LabelTable.read(file).values())
        .extracting(ShotLabels::reviewed, ShotLabels::note)
        .containsExactly(tuple(true, "simulated, with a \"late\" mode"));
  }
}
