package org.tokawatch.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.base.Folders;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;

/** The samples were written by the users' own libraries: see scripts/layout_samples.py. */
class LayoutsTest {
  static final Path SAMPLES = Path.of("src/test/resources/layouts");
  private static final Path MEASURED = Path.of(System.getProperty("tokawatch.data"));

  @TempDir Path folder;

  private static void assertSame(Shots actual, Shots expected, boolean labelled) {
    assertThat(actual.ids()).isEqualTo(expected.ids());
    assertThat(actual.units()).isEqualTo(expected.units());
    for (ShotId id : expected.ids()) {
      assertThat(actual.label(id)).isEqualTo(labelled ? expected.label(id) : Label.NONE);
      for (String name : expected.units().keySet()) {
        Signal found = actual.load(id).signal(name).orElseThrow().present();
        Signal wanted = expected.load(id).signal(name).orElseThrow().present();
        assertThat(found.times()).isEqualTo(wanted.times());
        IntStream.range(0, wanted.size())
            .forEach(
                i ->
                    assertThat(found.values()[i])
                        .isCloseTo(wanted.values()[i], withinPercentage(1e-3)));
      }
    }
  }

  static List<Path> samples() {
    return Folders.entries(SAMPLES);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void eachLayoutReadsAsThePlainTable(Path sample) {
    assertSame(Shots.read(sample), Shots.read(SAMPLES.resolve("expected.csv")), true);
  }

  @Test
  void eachLayoutOfTheMeasuredShotsDoesToo() {
    assumeTrue(Files.exists(MEASURED));
    for (Path layout : Folders.entries(MEASURED.resolve("formats"))) {
      assertSame(
          Shots.read(layout),
          Shots.read(MEASURED.resolve("formats/expected.csv")),
          !layout.endsWith("zarr-v3"));
    }
    for (Path form : Folders.entries(MEASURED.resolve("mast-archive"))) {
      assertThat(Current.of(Shots.read(form).load(new ShotId("", 30421))).orElseThrow().peak())
          .isCloseTo(649e3f, within(1e3f));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffRun 7\r\n\r\nSHOT;time (ms);Ip [kA];LI\r\n;;;\r\n7;0;1,5;#N/A\r\n7;2,5;-2;0,8\r\n",
        "shot\ttime_ms\tip\tli\n7\t0\t1500\t-\n7\t2.5\t-2000\t0.8\n",
        "Pulse,Time,Plasma Current,li\n,[ms],MA,\n7,0,0.0015,NULL\n7,2.5,-0.002,0.8\n",
        "# shot  time [ms]  Ip [kA]  li\n  7   0.0   1.5   NaN\n\n  7   2.5  -2.0   0.8\n"
      })
  void aTableAsPeopleSaveItReadsAsTheCleanOne(String untidy) throws IOException {
    assertSame(
        Shots.read(write("untidy.txt", untidy)),
        Shots.read(write("clean.csv", "shot,time,ip,li\n7,0,1500,\n7,0.0025,-2000,0.8\n")),
        true);
  }

  @Test
  void aFolderOfSignalsHasAClockForEachAndAnOffsetHidesNoQuench() throws IOException {
    write(
        "14526/ip6.txt",
        "% Title: Ip6\r\n"
            + IntStream.range(-30, 600)
                .mapToObj(
                    i ->
                        (i / 5.0)
                            + "      "
                            + (i < 0
                                ? 0.04
                                : i < 205 ? Math.min(70, i) : Math.max(18, 70 - 8 * (i - 205)))
                            + "    \r\n")
                .collect(Collectors.joining()));
    write("14526/Ha.txt", "% Title: Ha\r\n-6.4   0.5  \r\n-6.392   0.25  \r\n");
    Shots shots = Labelling.detect(Shots.read(folder));
    Shot shot = shots.load(new ShotId("", 14526));
    assertThat(shot.signal("h_alpha").orElseThrow().times())
        .containsExactly(new double[] {-0.0064, -0.006392}, within(1e-12));
    assertThat(Current.of(shot).orElseThrow().peak()).isEqualTo(70e3f);
    assertThat(shot.label().time()).isCloseTo(0.041, within(1e-9));
  }

  @Test
  void frnnFoldersKeepTwoMachinesApartAndALoneMinusOneIsMissing() throws IOException {
    write("lists/d3d_shots.txt", "100 0.2\n101 -1.0\n");
    write("lists/jet_shots.txt", "100 -1\n");
    for (String file :
        List.of("d3d/ip/100", "d3d/ip/101", "jet/jpf/da/c2-ipla/100", "d3d/efit/li/100")) {
      write(file + ".txt", "0.1 5e5\n0.2 6e5\n");
    }
    write("d3d/efit/li/101.txt", "-1\n");
    Shots shots = Shots.read(folder);
    assertThat(shots.labels())
        .containsOnly(
            Map.entry(new ShotId("d3d", 100), Label.disruptive(0.2, "", Label.GIVEN)),
            Map.entry(new ShotId("d3d", 101), Label.safe(Label.GIVEN)),
            Map.entry(new ShotId("jet", 100), Label.safe(Label.GIVEN)));
    assertThat(shots.load(new ShotId("d3d", 101)).signals()).containsOnlyKeys("ip");
  }

  @Test
  void millisecondsWithNoUnitGetTheLineToAddAndADataSetFileMendsThem() throws IOException {
    Path table =
        write(
            "raw/a.csv",
            "Schuss,Zeit,Strom,p_oh,p_nbi\n1,100,1.2,1,2\n1,5000,1.1,3,4\n2,100,1,1,1\n2,5000,1,1,1\n");
    write("labels.csv", "shot,t_disrupt\n1,4.9\n");
    String start =
        "paths = 'raw'\nmachine = 'ours'\nlabels = 'labels.csv'\nshots = [1]\n[rename]\nSchuss = 'shot'\nZeit = 'time'\nStrom = 'ip'\n";
    assertThatThrownBy(() -> Shots.read(table)).hasMessageContaining("[rename]");
    assertThatThrownBy(() -> Shots.read(write("set.toml", start)))
        .hasMessageContaining("time = \"ms\" under [units]");
    Shots shots =
        Shots.read(
            write(
                "set.toml",
                start
                    + "[units]\ntime = 'ms'\nStrom = 'MA'\n[geometry]\na_minor = 0.5\n[derived]\np_total = 'p_oh + 2 * p_nbi'\n[delays]\np_nbi = '5ms'\n[real_time]\np_oh = false\n"));
    assertThat(shots.ids()).containsExactly(new ShotId("ours", 1));
    Shot shot = shots.load(shots.ids().getFirst());
    assertThat(shot.label().time()).isEqualTo(4.9);
    assertThat(shot.signal("ip").orElseThrow().values()).containsExactly(1.2e6f, 1.1e6f);
    assertThat(shot.signal("a_minor").orElseThrow().values()).containsOnly(0.5f);
    assertThat(shot.signal("p_total").orElseThrow().values()).containsExactly(5, 11);
    assertThat(shot.signal("p_total").orElseThrow().times()).containsExactly(0.105, 5.005);
    assertThat(shots.background().availability().comesAfterTheShot("p_total")).isTrue();
    assertThatThrownBy(
            () ->
                Shots.read(
                    write("set.toml", start + "[units]\ntime = 'ms'\n[delays]\nlii = '5ms'\n")))
        .hasMessageContaining("no signal 'lii'");
  }

  @Test
  void noLinkIsFollowedOutOfTheDataAndNoHugeArrayIsUnpacked() throws IOException {
    Path outside = write("elsewhere/1.csv", "time,ip\n0,1\n");
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("data")).resolve("1.csv"), outside);
    assertThatThrownBy(() -> Shots.read(folder.resolve("data")))
        .hasMessageContaining("is a link out of");
    write("1.zarr/.zgroup", "{}");
    write(
        "1.zarr/time/.zarray", "{\"shape\": [400000000], \"chunks\": [1000], \"dtype\": \"<f8\"}");
    assertThatThrownBy(() -> Shots.read(folder.resolve("1.zarr")))
        .hasMessageContaining("the limit");
  }
}
