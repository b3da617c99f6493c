package org.tokawatch.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;

/** Damaged files give shots or a message, and nothing else. */
@Timeout(120)
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 120);
  private static final byte[] TELLING =
      "\0\n\r\t \"',;#%[]()=.-e9".getBytes(StandardCharsets.UTF_8);

  @TempDir Path folder;

  private void fuzz(Path file, Path data) throws IOException {
    byte[] sound = Files.readAllBytes(file);
    SplittableRandom random = new SplittableRandom(sound.length);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes =
          Arrays.copyOf(sound, round % 8 == 0 ? random.nextInt(sound.length) : sound.length);
      for (int edits = random.nextInt(1, 4); edits > 0 && bytes.length > 0; edits--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean()
                ? TELLING[random.nextInt(TELLING.length)]
                : (byte) random.nextInt(256);
      }
      Files.write(file, bytes);
      try {
        Shots shots = Shots.read(data);
        shots.ids().forEach(id -> assertThat(shots.load(id).times()).isSorted());
      } catch (BadInputException e) {
        assertThat(e.getMessage()).contains(folder.toString());
        refused++;
      }
    }
    assertThat(refused).isPositive();
    Files.write(file, sound);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "expected.csv",
        "indexed.parquet",
        "columns.npz",
        "sheets.xlsx",
        "structs.mat",
        "classic.nc",
        "pandas.h5"
      })
  void files(String name) throws IOException {
    Path file = Files.copy(LayoutsTest.SAMPLES.resolve(name), folder.resolve(name));
    fuzz(file, file);
  }

  @Test
  void textsAndDataSetFiles() throws IOException {
    Path signal =
        Files.writeString(
            Files.createDirectories(folder.resolve("data/123")).resolve("ip6.txt"),
            "% Title: Ip6\r\n-0.2   1.5\r\n0.0   20\r\n0.2   70.25\r\n");
    Path list = Files.writeString(folder.resolve("list.txt"), "123 0.0001\n124 -1\n");
    Path set =
        Files.writeString(
            folder.resolve("set.toml"),
            "paths = ['data']\nlabels = 'list.txt'\nshots = ['100..200']\n[units]\nip = 'kA'\n[derived]\nx = 'log(ip^2) / -3'\n[delays]\nip = '1ms'\n");
    for (Path file : List.of(signal, list, set)) {
      fuzz(file, set);
    }
  }

  @Test
  void zarrMetadata() throws IOException {
    Path source = LayoutsTest.SAMPLES.resolve("version-2.zarr");
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve("a.zarr").resolve(source.relativize(file)));
      }
    }
    fuzz(folder.resolve("a.zarr/ip/.zarray"), folder.resolve("a.zarr"));
  }
}
