package org.tokawatch.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.dataset.Shots;

class ReadAheadTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 3, 4, 5, 8, 12, 101})
  void itemsComeInOrder(int count) {
    List<Integer> items = IntStream.range(0, count).boxed().toList();
    try (ReadAhead<Integer> ahead = new ReadAhead<>(items.iterator(), 4)) {
      assertThat(ahead).toIterable().containsExactlyElementsOf(items);
    }
  }

  @Test
  void aBadLineFarIntoAFileIsNamed(@TempDir Path folder) throws IOException {
    StringBuilder table = new StringBuilder("shot,time,ip\n");
    IntStream.range(0, 40_000).forEach(row -> table.append("1,").append(row / 1e3).append(",5\n"));
    Path file = Files.writeString(folder.resolve("shots.csv"), table + "1,50,\"5\"x\"\n" + table);
    assertThatThrownBy(() -> Shots.read(file)).hasMessageContaining("line 40002");
  }
}
