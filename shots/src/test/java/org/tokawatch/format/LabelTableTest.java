package org.tokawatch.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

class LabelTableTest {
  private static final String HEADER =
      "shot,shot_label,t_disrupt,intentional,from,to,state,label_source,reviewed\n";
  private static final String MODEL = "model-labelled by tcn";

  @TempDir Path folder;

  /** Shot 1 disrupts on purpose, 2 is safe and 3 is unlabelled. Only 1 has states. */
  private Shots data() throws IOException {
    StringBuilder table =
        new StringBuilder("shot,time,ip,shot_label,t_disrupt,intentional,state\n");
    for (int row = 1; row <= 4; row++) {
      table.append(
          "1,%d,1,disruptive,4,yes,L\n2,%1$d,1,safe,,,\n3,%1$d,1,unknown,,,\n".formatted(row));
    }
    return Shots.read(Files.writeString(folder.resolve("data.csv"), table));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("labels.csv"), text);
  }

  private static Shot shot(Shots shots, int number) {
    return shots.load(new ShotId("", number));
  }

  @Test
  void whatItDoesNotSpeakOfStaysAsInTheData() throws IOException {
    Shots labelled =
        Labelling.fromFile(data(), file(HEADER + "2,disruptive,3,,,,,Ada,\n3,,,,,,,,yes\n"));
    assertThat(shot(labelled, 1).label()).isEqualTo(shot(data(), 1).label());
    assertThat(shot(labelled, 2).label()).isEqualTo(Label.disruptive(3, "", "Ada"));
    assertThat(shot(labelled, 3).label().kind()).isEqualTo(Label.Kind.UNKNOWN);
    assertThat(Labelling.fromFile(data(), file(HEADER)).labels()).isEqualTo(data().labels());
  }

  @Test
  void aRowCanClearAMarkAndAStayCanEraseAState() throws IOException {
    Shot shot =
        shot(
            Labelling.fromFile(
                data(),
                file(HEADER + "1,disruptive,4,,,,,Ada,\n1,,,,2,2,,Ada,\n1,,,,3,3,H,Ada,\n")),
            1);
    assertThat(shot.label().intentional()).isFalse();
    assertThat(shot.states().names()).containsExactly("L", "", "H", "L");
  }

  @Test
  void aModelsStaysReplaceAPersonsOnlyOnceReviewedAndStayMarked() throws IOException {
    String stay = HEADER + "1,,,,1,2,H," + MODEL;
    assertThat(shot(Labelling.fromFile(data(), file(stay + ",\n")), 1).states().names())
        .containsOnly("L");
    Shot reviewed = shot(Labelling.fromFile(data(), file(stay + ",yes\n")), 1);
    assertThat(reviewed.states().names()).containsExactly("H", "H", "L", "L");
    assertThat(reviewed.label().statesSource()).isEqualTo(MODEL + " and reviewed");
  }

  @Test
  void aModelsDisruptionLeavesTheStatesAPersons() throws IOException {
    Label label =
        shot(Labelling.fromFile(data(), file(HEADER + "1,safe,,,,,," + MODEL + ",yes\n")), 1)
            .label();
    assertThat(label.outcomeSource()).isEqualTo(MODEL);
    assertThat(label.modelMade()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# tokawatch labels 1\nshot,t_disrupt [ms],cause,campaign\n1,3500,VDE,M9\n3,,,\n77,2000,,\n",
        "# tokawatch labels 1 checksum 5\nmachine,shot,from,to,state,confidence,label_source\n,2,1.0,2.0,H,0.970,model-labelled by tcn\n,1,2,3,H,,Ada\n,77,1,2,H,,\n"
      })
  void versionOneMeansTheSameWhenWrittenAsVersionTwo(String text) throws IOException {
    Shots before = Labelling.fromFile(data(), file(text));
    Path written = folder.resolve("written.csv");
    LabelTable.write(
        written,
        LabelTable.head(""),
        Labelling.asTable(data(), file(text)).entrySet().stream()
            .map(shot -> LabelTable.rows(shot.getKey(), shot.getValue()))
            .toList());
    Shots after = Labelling.fromFile(data(), written);
    assertThat(after.where(Label::known).labels()).isEqualTo(before.where(Label::known).labels());
    for (ShotId id : before.ids()) {
      assertThat(after.load(id).states().names()).isEqualTo(before.load(id).states().names());
    }
    assertThat(LabelTable.read(written)).containsKey(new ShotId("", 77));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=1+1", "none", "a, \"b\"\n# c;time\nshot,time", "'quoted'", "<b>é</b>", "t"})
  void anyNoteComesBackAndTheFileIsNotTakenForShots(String note) throws IOException {
    ShotId id = new ShotId("#1, JET", 5);
    ShotLabels labels =
        new ShotLabels(
            Optional.of(
                new Label(Label.Kind.DISRUPTIVE, 0.1 + 0.2, "-VDE", true, 0.25, "Ada", "M9")),
            true,
            note,
            List.of(new StateLabelFile.Stay(-1, 1e-7, "H, ELMy", 0.5, MODEL, true)));
    Path file = folder.resolve("labels.csv");
    LabelTable.write(file, LabelTable.head(""), List.of(LabelTable.rows(id, labels)));
    assertThat(LabelTable.read(file)).isEqualTo(Map.of(id, labels));
    assertThat(data().ids()).isEqualTo(Shots.read(folder).ids());
  }

  @Test
  void aModelsStatesJoinEarlierLabelsWhichAreThenNotWrittenOver() throws IOException {
    List<StateLabelFile.Stay> models = List.of(new StateLabelFile.Stay(1, 4, "H", 0.9, MODEL));
    Map<ShotId, List<StateLabelFile.Stay>> stays =
        Map.of(new ShotId("", 2), models, new ShotId("", 3), models);
    Path out = folder.resolve("out.csv");
    StateLabelFile.write(stays, Map.of(), out);
    StateLabelFile.write(
        stays,
        Labelling.asTable(data(), file(HEADER + "2,,,,1,4,L,Ada,\n3,safe,,,,,,Ada,\n")),
        out);
    Shots labelled = Labelling.fromFile(data(), out);
    assertThat(shot(labelled, 2).states().names()).containsOnly("L");
    assertThat(shot(labelled, 3).states().names()).containsOnly("H");
    assertThat(shot(labelled, 3).label().isSafe()).isTrue();
    assertThatThrownBy(() -> StateLabelFile.write(stays, Map.of(), out))
        .hasMessageContaining("would be lost");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,,,yes,,,,,|has no shot_label",
        "1,disruptive,,,,,,,|needs a disruption time",
        "1,,,,3,2,H,,|at or after",
        "1,safe,,,,,,,perhaps|reviewed"
      })
  void aBadRowIsRefusedWithItsLine(String row, String complaint) throws IOException {
    Path file = file(HEADER + row);
    assertThatThrownBy(() -> LabelTable.read(file)).hasMessageContainingAll("line 2", complaint);
  }
}
