package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line in a process of its own, on data that is larger than its heap. */
class SmallHeapTest {
  private static final int HEAP_MEGABYTES = 32;
  private static final int SHOTS = 60;
  private static final int ROWS = 1200;
  private static final int SIGNALS = 120;
  private static final String TRAIN =
      "train @shots.csv --model lstm --signals s0,s1,s2,s3 --warning 10ms..100ms --set members=1 --set updates=3 --set batch=4 --set hidden=4 --out ";

  @TempDir static Path folder;

  @BeforeAll
  static void writeShots() throws IOException {
    assertThat(Float.BYTES * SHOTS * ROWS * SIGNALS).isGreaterThan(HEAP_MEGABYTES << 20);
    SplittableRandom random = new SplittableRandom(0);
    StringBuilder table = new StringBuilder("shot,time [ms],time_until_disrupt");
    IntStream.range(0, SIGNALS).forEach(signal -> table.append(",s").append(signal));
    for (int shot = 1; shot <= SHOTS; shot++) {
      for (int row = 0; row < ROWS; row++) {
        table.append('\n').append(shot).append(',').append(row).append(',');
        table.append(shot % 2 == 0 ? Integer.toString(ROWS - row) : "");
        random.ints(SIGNALS, 0, 10).forEach(value -> table.append(',').append(value));
      }
    }
    Files.writeString(folder.resolve("shots.csv"), table);
  }

  @Test
  void aNetworkIsTheSameAsWithAmpleMemoryAndOtherThreads() throws Exception {
    inSmallHeap(folder, TRAIN + "@small.tkw --threads 2").succeeded();
    Run.of(folder, TRAIN + "@ample.tkw --threads 1").succeeded();
    assertThat(folder.resolve("small.tkw")).hasSameBinaryContentAs(folder.resolve("ample.tkw"));
  }

  @Test
  void aLackOfMemoryInWorkerThreadsSaysWhatToChange() throws Exception {
    Run run =
        inSmallHeap(folder, TRAIN + "@none.tkw --threads 4 --set hidden=128 --set window=2000");
    assertThat(run.code()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains("TOKAWATCH_OPTS=-Xmx").doesNotContain("\tat ");
    assertThat(folder.resolve("none.tkw")).doesNotExist();
  }

  @Test
  void anUnusableTemporaryFolderSaysWhatToChange() throws Exception {
    Run run = inSmallHeap(folder.resolve("absent"), "inspect @shots.csv");
    assertThat(run.code()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains("TMPDIR", "no such folder").doesNotContain("\tat ");
  }

  private static Run inSmallHeap(Path temporary, String line)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:+UseSerialGC",
                "-Xmx" + HEAP_MEGABYTES + "m",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(Run.arguments(folder, line));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Run(process.waitFor(), "", said);
  }
}
