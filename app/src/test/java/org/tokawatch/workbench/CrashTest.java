package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.cli.Main;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.shot.ShotId;

/** Real processes, which share one label file. */
@DisabledOnOs(OS.WINDOWS)
class CrashTest {
  private static final int PROCESSES = 4;

  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  @BeforeEach
  void writeShots() throws IOException {
    Files.writeString(
        folder.resolve("shots.csv"),
        IntStream.range(0, 100)
            .mapToObj(shot -> "%d,0,1\n%1$d,1,2\n".formatted(shot))
            .collect(Collectors.joining("", "shot,time,x\n", "")));
  }

  @AfterEach
  void endProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  private Process start(String limit) throws IOException {
    processes.add(
        new ProcessBuilder(
                "sh",
                "-c",
                limit + "exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "workbench",
                folder.resolve("shots.csv").toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start());
    return processes.getLast();
  }

  private static Client clientOf(Process process) throws IOException {
    String line = process.inputReader().readLine();
    assertThat(line).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=\\w{48}");
    return new Client(URI.create(line));
  }

  private Map<ShotId, ShotLabels> saved() {
    return LabelTable.read(folder.resolve("shots.labels.csv"));
  }

  @Test
  void everyAcknowledgedEditOutlivesKillMinusNine() throws Exception {
    for (int i = 0; i < PROCESSES; i++) {
      start("");
    }
    Map<Integer, Integer> acknowledged = new ConcurrentHashMap<>();
    Semaphore edits = new Semaphore(0);
    Random random = new Random();
    try (ExecutorService editors = Executors.newCachedThreadPool()) {
      List<Future<?>> editing = new ArrayList<>();
      try {
        for (int i = 0; i < PROCESSES; i++) {
          Client client = clientOf(processes.get(i));
          int first = 25 * i;
          editing.add(editors.submit(() -> editUntilKilled(client, first, acknowledged, edits)));
        }
        for (int i = 0; i < PROCESSES; i++) {
          edits.drainPermits();
          assertThat(edits.tryAcquire(10 + random.nextInt(40), 2, TimeUnit.MINUTES)).isTrue();
          Thread.sleep(Duration.ofNanos(random.nextInt(5_000_000)));
          processes.get(i).toHandle().destroyForcibly();
          assertThat(processes.get(i).waitFor()).isEqualTo(128 + 9);
          assertThat(processes.get(i).inputReader().readLine()).as("more output").isNull();
          editing.get(i).get();
          Map<Integer, Integer> promised = Map.copyOf(acknowledged);
          Map<ShotId, ShotLabels> saved = saved();
          promised.forEach(
              (key, edit) ->
                  assertThat(Integer.parseInt(saved.get(new ShotId("", key)).note()))
                      .isGreaterThanOrEqualTo(edit));
        }
      } finally {
        endProcesses();
      }
    }
  }

  private static void editUntilKilled(
      Client client, int first, Map<Integer, Integer> acknowledged, Semaphore edits) {
    assertThatThrownBy(
            () -> {
              for (int edit = 0; ; edit++) {
                int key = first + edit % 25;
                HttpResponse<String> answer = client.edit(key, "{'note':'" + edit + "'}");
                assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
                acknowledged.put(key, edit);
                edits.release();
              }
            })
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void aWriteThatRunsOutOfRoomIsNotAcknowledgedAndHarmsNothing() throws IOException {
    Client client = clientOf(start("ulimit -f 4; "));
    assertThat(client.edit(0, "{'note':'fits'}").statusCode()).isEqualTo(200);
    assertThat(client.edit(1, "{'note':'" + "x".repeat(9000) + "'}").statusCode()).isEqualTo(507);
    assertThat(client.saved(1).at("/sheet/note").asString()).isEmpty();
    assertThat(saved().values()).extracting(ShotLabels::note).containsExactly("fits");
  }
}
