package org.tokawatch.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;

class TablesTest {
  private static final String CLEAN =
      "shot,time,time_until_disrupt,ip\n1,0,0.01,500\n1,0.005,0.005,\n2,0,,-250.5\n";

  @TempDir Path folder;

  private Shots read(String text) throws IOException {
    return Shots.read(Files.writeString(folder.resolve("shots.csv"), text));
  }

  private static void assertSame(Shots actual, Shots expected) {
    assertThat(actual.labels()).isEqualTo(expected.labels());
    assertThat(actual.units()).isEqualTo(expected.units());
    for (ShotId id : expected.ids()) {
      List<String> names = List.copyOf(expected.units().keySet());
      assertThat(actual.load(id).rows(names).times())
          .isEqualTo(expected.load(id).rows(names).times());
      assertThat(
              Arrays.deepEquals(
                  actual.load(id).rows(names).columns(), expected.load(id).rows(names).columns()))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "My shots\n\nShot;Time [ms];time_until_disrupt [ms];Ip [kA]\n1;0;10;0,5\n;;;\n1;5;5;NaN\n2;0;;-0,2505\n",
        "\ufeffSHOT\tTIME\tTIME_UNTIL_DISRUPT\tIPLA\r\n2\t0\t\t-250.5\r\n1\t0.005\t0.005\t\r\n1\t0\t0.01\t500\r\n",
        ",shot,time,time_until_disrupt,ip\n0, 1.0, 0, 0.01, 400\n1, 1, 0, 0.01, 600\n2,1,0.005,0.005,n/a\n3,2,0,,-250.5"
      })
  void aFileAsPeopleSaveItReadsAsTheCleanOne(String untidy) throws IOException {
    assertSame(read(untidy), read(CLEAN));
  }

  @Test
  void labelsComeFromTheCountdownAndNoColumnIsNotSafe() throws IOException {
    assertThat(read(CLEAN).labels().values())
        .containsExactly(Label.disruptive(0.01, "", Label.GIVEN), Label.safe(Label.GIVEN));
    assertThat(read("shot,time,ip\n1,0,5\n").labels().values()).containsExactly(Label.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shots.csv", "shots.parquet"})
  void everyKindOfLabelSurvivesWriting(String name) {
    Shots simulated = Simulator.shots(Machine.SHORT_PULSE, 4, 0);
    List<Label> kinds =
        List.of(
            Label.unknown("a rule"),
            Label.safe("a rule"),
            new Label(Label.Kind.DISRUPTIVE, 0.05, "=1+1", true, Double.NaN, "a rule"),
            new Label(Label.Kind.DISRUPTIVE, 0.06, "", false, 0.055, "a rule"));
    Shots shots = simulated.relabelled(id -> kinds.get(simulated.ids().indexOf(id)));
    shots.write(folder.resolve(name));
    assertSame(Shots.read(folder.resolve(name)), shots);
  }

  @Test
  void shotsThatSpillToDiskReadAsThoseInMemory() {
    Path file = folder.resolve("shots.parquet");
    Simulator.shots(Machine.SHORT_PULSE, 6, 0).write(file);
    TableSource cramped = new TableSource("", ReadingRules.NONE, 1000);
    cramped.add("", TableReader.open(file, "time"), Optional.empty());
    assertSame(Shots.from(cramped), Shots.read(file));
  }

  @Test
  void aFolderIsReadWithoutOurOwnOutputs() throws IOException {
    Files.writeString(folder.resolve("scores.csv"), "shot,time,score,alarm\n7,0,0.5,0\n");
    Files.writeString(folder.resolve("labels.csv"), "shot,t_disrupt\n8,0.1\n");
    Shots alone = read(CLEAN);
    assertSame(Shots.read(folder), alone);
  }

  @Test
  void tenDigitNumbersAndTwoMachinesStayApart() throws IOException {
    assertThat(
            read("machine,shot,time,ip\na,1150805012,0,1\na,1150805013,0,1\nb,1150805012,0,1\n")
                .ids())
        .containsExactly(
            new ShotId("a", 1150805012), new ShotId("a", 1150805013), new ShotId("b", 1150805012));
  }

  @Test
  void aLabelFileReplacesLabelsAndLeavesUnlistedShotsUnknown() throws IOException {
    Shots shots =
        Labelling.fromFile(
            read(CLEAN),
            Files.writeString(
                folder.resolve("labels.csv"),
                "# tokawatch labels 1\nshot,t_disrupt [ms],cause\n1,30,VDE\n"));
    assertThat(shots.labels().values())
        .containsExactly(Label.disruptive(0.03, "VDE", "the label file labels.csv"), Label.NONE);
    for (String time : List.of("0", "30")) {
      Path file = Files.writeString(folder.resolve("labels.csv"), "shot,t_disrupt\n1," + time);
      assertThatThrownBy(() -> Labelling.fromFile(shots, file))
          .hasMessageContaining("its record runs from");
    }
  }
}
