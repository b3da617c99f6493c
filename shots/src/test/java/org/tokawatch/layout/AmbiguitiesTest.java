package org.tokawatch.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.arrays.ArrayFiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/** Files that could be misread with no error, each with what it means. */
class AmbiguitiesTest {
  private static final ShotId SHOT = new ShotId("", 30421);
  private static final String SIGNAL = "0.1 5\n0.2 6\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** A Zarr 2 group. The attributes are JSON, with single quotes. */
  private Path group(String name, String attributes) throws IOException {
    write(name + "/.zgroup", "{}");
    write(name + "/.zattrs", "{" + attributes.replace('\'', '"') + "}");
    return folder.resolve(name);
  }

  private void describe(String name, String shape, String chunks, String type, String fill)
      throws IOException {
    write(
        name + "/.zarray",
        "{'zarr_format': 2, 'shape': [%s], 'chunks': [%s], 'dtype': '%s', 'fill_value': %s, 'order': 'C', 'compressor': null, 'filters': null}"
            .formatted(shape, chunks, type, fill)
            .replace('\'', '"'));
  }

  private void array(String name, String shape, String attributes, double... values)
      throws IOException {
    describe(name, shape, shape, "<f8", "null");
    write(name + "/.zattrs", "{" + attributes.replace('\'', '"') + "}");
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(values);
    Files.write(folder.resolve(name).resolve(shape.contains(",") ? "0.0" : "0"), bytes.array());
  }

  /** A group with two times, and one signal. */
  private Path timed(String name, String attributes, String signal) throws IOException {
    array(name + "/time", "2", "", 0.1, 0.2);
    array(name + "/" + signal, "2", "", 5, 6);
    return group(name, attributes);
  }

  private static float[] values(Shots shots, ShotId id, String signal) {
    return shots.load(id).signal(signal).orElseThrow().values();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", 'DownTime': NaN", ", 'DownTime': -1"})
  void aDisruptionWithNoTimeIsUnlabelledAndNotSafe(String end) throws IOException {
    Shots shots = Shots.read(timed("30421.zarr", "'IsDisrupt': 1" + end, "ip"));
    assertThat(shots.label(SHOT).known()).isFalse();
    assertThat(shots.notes()).singleElement().asString().contains("DownTime");
  }

  @Test
  void aTimeOfDisruptionHasItsOwnUnitOrElseThatOfTime() throws IOException {
    array("30421.zarr/DownTime", "1", "'units': 'ms'", 150);
    assertThat(Shots.read(timed("30421.zarr", "'IsDisrupt': true", "ip")).label(SHOT).time())
        .isEqualTo(0.15);
    write("table.csv", "shot,time,t_disrupt,ip\n30421,100,150,1\n30421,200,150,2\n");
    assertThat(
            Shots.read(write("set.toml", "paths = 'table.csv'\n[units]\ntime = 'ms'\n"))
                .label(SHOT)
                .time())
        .isEqualTo(0.15);
  }

  @Test
  void anAliasGivesWayToTheSignalOfThatVeryName() throws IOException {
    array("30421.zarr/wmhd", "2", "", 7, 8);
    write("30421/wdia.txt", SIGNAL);
    write("30421/wmhd.txt", "0.1 7\n0.2 8\n");
    for (Path data :
        List.of(
            timed("30421.zarr", "", "wdia"),
            folder.resolve("30421"),
            write("30421.csv", "time,wdia,wmhd\n0.1,5,7\n0.2,6,8\n"))) {
      Shots shots = Shots.read(data);
      assertThat(values(shots, SHOT, "wmhd")).containsExactly(7, 8);
      assertThat(values(shots, SHOT, "wdia")).containsExactly(5, 6);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"30421.zarr | \"\"", "run.zarr | 'shot': 30421"})
  void aNumberedChannelIsNoShot(String store, String attributes) throws IOException {
    group(store + "/mirnov", "");
    timed(store + "/mirnov/1", "", "data");
    Shots shots = Shots.read(group(store, attributes));
    assertThat(shots.ids()).containsExactly(SHOT);
    assertThat(shots.units()).containsOnlyKeys("mirnov_1");
  }

  @Test
  void aFolderIsAShotOrAYearByWhatItHolds() throws IOException {
    write("30421/1.txt", SIGNAL);
    assertThat(Shots.read(folder.resolve("30421")).load(SHOT).signals())
        .containsOnlyKeys("channel_1");
    write("2019/ip/30421.txt", SIGNAL);
    write("2019/ip/30422.txt", SIGNAL);
    write("2019/shots.txt", "30421 0.2\n");
    write("2019/clear.txt", "30422 -1\n");
    assertThat(Shots.read(folder.resolve("2019")).labels().values())
        .containsExactly(Label.disruptive(0.2, "", Label.GIVEN), Label.safe(Label.GIVEN));
  }

  @Test
  void aSquareGridIsReadByItsAxesAndRefusedWithout() throws IOException {
    Path store = group("grid.zarr", "");
    array("grid.zarr/shot", "2", "'_ARRAY_DIMENSIONS': ['shot']", 30421, 30422);
    array("grid.zarr/time", "2", "'_ARRAY_DIMENSIONS': ['time']", 0.1, 0.2);
    array("grid.zarr/li", "2, 2", "'_ARRAY_DIMENSIONS': ['shot', 'time']", 1, 2, 3, 4);
    array("grid.zarr/q95", "2, 2", "'_ARRAY_DIMENSIONS': ['time', 'shot']", 1, 2, 3, 4);
    Shots shots = Shots.read(store);
    assertThat(values(shots, SHOT, "li")).containsExactly(1, 2);
    assertThat(values(shots, SHOT, "q95")).containsExactly(1, 3);
    write("grid.zarr/time/.zattrs", "{}");
    assertThatThrownBy(() -> Shots.read(store)).hasMessageContaining("as many shots as times");
  }

  @Test
  void machinesThatAreGivenAsTwoPathsStayApart() throws IOException {
    write("jet/ip/100.txt", SIGNAL);
    write("d3d/ip/100.txt", SIGNAL);
    write("jet/shots.txt", "100 0.2\n");
    write("d3d/shots.txt", "100 -1\n");
    for (Shots shots :
        List.of(Shots.read(folder.resolve("jet"), folder.resolve("d3d")), Shots.read(folder))) {
      assertThat(shots.ids()).containsExactly(new ShotId("d3d", 100), new ShotId("jet", 100));
      assertThat(shots.where(Label::isSafe).ids()).containsExactly(new ShotId("d3d", 100));
    }
  }

  @Test
  void absentChunksHoldTheFillValueAndAShardedArrayIsPassedOver() throws IOException {
    describe("30421.zarr/floats", "2", "1", "<f4", "null");
    describe("30421.zarr/counts", "2", "1", "<u2", "65535");
    write(
        "30421.zarr/shards/zarr.json",
        "{\"shape\": [2], \"data_type\": \"float32\", \"codecs\": [{\"name\": \"sharding_indexed\"}]}");
    Shots shots = Shots.read(timed("30421.zarr", "", "ip"));
    assertThat(values(shots, SHOT, "floats")).containsExactly(0, 0);
    assertThat(values(shots, SHOT, "counts")).containsExactly(65535, 65535);
    assertThat(shots.notes()).singleElement().asString().contains("shards");
  }

  @Test
  void aHeaderMayHaveADateAndARuleAndOneColumnIsNamedInANote() throws IOException {
    write("30421/ip.txt", "% Title: Ip\n2019-03-12 at noon\n--------\n100 5\n200 6\n");
    write("30421/gains.txt", "1\n2\n");
    Shots shots = Shots.read(folder);
    assertThat(values(shots, SHOT, "ip")).containsExactly(5000, 6000);
    assertThat(shots.notes()).anyMatch(note -> note.contains("gains"));
  }

  @Test
  void strayTablesInAFolderAreNamedAndPassedOver() throws IOException {
    write("index.csv", "shot,comment\n30421,good\n");
    write("empty.csv", "");
    write("header.csv", "shot,time,ip\n");
    assertThatThrownBy(() -> Shots.read(folder))
        .hasMessageContaining("index.csv")
        .hasMessageContaining("[rename]");
    write("30421.csv", "time,ip\n0.1,5\n");
    Shots shots = Shots.read(folder);
    assertThat(shots.ids()).containsExactly(SHOT);
    assertThat(shots.notes())
        .singleElement()
        .asString()
        .contains("index.csv", "empty.csv", "header.csv");
  }

  @Test
  void aShotOverManyFilesIsJoinedUnlessTheyDisagree() throws IOException {
    for (int part = 0; part < 3; part++) {
      write(
          "30421/part" + part + ".csv",
          "time,ip\n%d,%d\n%d,%d\n".formatted(3 - part, 3 - part, 4 - part, 4 - part));
    }
    assertThat(values(Shots.read(folder), SHOT, "ip")).containsExactly(1, 2, 3, 4);
    write("30421/rest.csv", "time,ip\n4,5\n");
    assertThatThrownBy(() -> Shots.read(folder).load(SHOT))
        .hasMessageContaining("rest.csv")
        .hasMessageContaining("another value");
  }

  @Test
  void aFaultOfTheVisitorIsNotBlamedOnTheFile() {
    IllegalStateException fault = new IllegalStateException();
    assertThatThrownBy(
            () ->
                ArrayFiles.visit(
                    LayoutsTest.SAMPLES.resolve("flat.nc"),
                    (_, _) -> {
                      throw fault;
                    }))
        .isSameAs(fault);
  }

  @Test
  void attributionsInAFolderAreNoSignals() throws IOException {
    write("30421.csv", "time,ip\n0.1,5\n");
    write("attributions.csv", "shot,time,output,baseline,by_ip\n30421,0.1,3,1,2\n");
    assertThat(Shots.read(folder).units()).containsOnlyKeys("ip");
  }

  @Test
  void aSheetWithNoTimeIsNamed() {
    assertThat(
            Shots.read(LayoutsTest.SAMPLES.resolveSibling("ambiguous/untimed-sheet.xlsx")).notes())
        .singleElement()
        .asString()
        .contains("sheet 30422", "[rename]");
  }

  @Test
  void anAttributeHasTheUnitOfTimeAndASignalThatOfItsGroup() throws IOException {
    array("30421.zarr/p_rad/time", "2", "'units': 'ms'", 100, 200);
    array("30421.zarr/p_rad/data", "2", "", 5, 6);
    group("30421.zarr/p_rad", "'units': 'kW'");
    Path store = group("30421.zarr", "'t_disrupt': 150");
    assertThat(Shots.read(store).label(SHOT).time()).isEqualTo(0.15);
    assertThat(values(Shots.read(store), SHOT, "p_rad")).containsExactly(5000, 6000);
    array("30421.zarr/p_rad/data", "2", "'unit': 'W'", 5, 6);
    assertThat(values(Shots.read(store), SHOT, "p_rad")).containsExactly(5, 6);
  }

  @ParameterizedTest
  @CsvSource({"s, 0.2, 150", "ms, 200, 0.15", "ns, 2e8, 0.15", "s, 0.2, 0"})
  void aDisruptionFarFromItsRecordIsRefused(String unit, double last, double time)
      throws IOException {
    Path table =
        write(
            "30421.csv",
            "time [%s],t_disrupt,ip\n0,%s,5\n%s,%s,6\n".formatted(unit, time, last, time));
    assertThatThrownBy(() -> Shots.read(table))
        .hasMessageContainingAll("30421.csv", "record runs from", "unit");
  }

  @Test
  void anEmptyTimeOfDisruptionIsSafeAndAnOmittedOneIsExplained() throws IOException {
    assertThat(
            Shots.read(LayoutsTest.SAMPLES.resolveSibling("ambiguous/empty-label.mat"))
                .label(SHOT)
                .isSafe())
        .isTrue();
    timed("30421.zarr", "", "ip");
    timed("30422.zarr", "'t_disrupt': 0.15", "ip");
    assertThat(Shots.read(folder).notes())
        .singleElement()
        .asString()
        .contains("30421", "NaN or -1");
  }

  @ParameterizedTest
  @CsvSource({"ns, 1e8", "nanoseconds, 1e8", "microseconds, 1e5", "millisecond, 100"})
  void aUnitOfTimeMayBeSmallOrSpelledOut(String unit, double time) throws IOException {
    Path table = write("30421.csv", "time [%s],ip\n%s,5\n".formatted(unit, time));
    assertThat(Shots.read(table).load(SHOT).times()).containsExactly(0.1);
  }

  @Test
  void aParquetPageThatOverrunsItsColumnIsRefused() throws IOException {
    byte[] bytes = Files.readAllBytes(LayoutsTest.SAMPLES.resolve("indexed.parquet"));
    bytes[341] = (byte) 0xD7;
    Path table = Files.write(folder.resolve("damaged.parquet"), bytes);
    assertThatThrownBy(() -> Shots.read(table)).hasMessageContaining("damaged.parquet is cut off");
  }
}
