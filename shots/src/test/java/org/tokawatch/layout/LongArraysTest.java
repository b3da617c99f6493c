package org.tokawatch.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.ShotId;

class LongArraysTest {
  private static final int ROWS = 1_100_000;
  private static final int ROWS_A_SHOT = 100_000;

  @Test
  void columnsThatAreReadAPageAtATimeComeWhole(@TempDir Path folder) {
    Path file = folder.resolve("long.h5");
    try (WritableHdfFile out = HdfFile.write(file)) {
      out.putDataset("shot", IntStream.range(0, ROWS).map(row -> row / ROWS_A_SHOT).toArray());
      out.putDataset(
          "time", IntStream.range(0, ROWS).mapToDouble(row -> row % ROWS_A_SHOT / 1e4).toArray());
      out.putDataset("count", IntStream.range(0, ROWS).toArray());
    }
    Shots shots = Shots.read(file);
    assertThat(shots.size()).isEqualTo(ROWS / ROWS_A_SHOT);
    for (ShotId id : shots.ids()) {
      float[] expected = new float[ROWS_A_SHOT];
      for (int row = 0; row < expected.length; row++) {
        expected[row] = (float) (id.number() * ROWS_A_SHOT + row);
      }
      assertThat(shots.load(id).signal("count").orElseThrow().values()).isEqualTo(expected);
    }
  }
}
