package org.tokawatch.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Training;

/** A predictor file with any one part of its description changed either works or is refused. */
@Timeout(180)
class PredictorFuzzTest {
  private static final List<String> VALUES =
      List.of("-1", "0", "1", "3", "1e9", "2147483647", "\"NaN\"", "\"x\"", "null", "[]", "true");

  @ParameterizedTest
  @ValueSource(strings = {"forest", "apodis", "transformer"})
  void onlyResultsOrMessages(String family, @TempDir Path folder) throws IOException {
    Shots shots = Simulator.shots(Machine.SHORT_PULSE, 30, 0).inMemory();
    Path file = folder.resolve("predictor.tkw");
    Families.configure(
            Training.of(Families.named(family)).step(0.001).signals("ip", "radiated_fraction"),
            List.of(family),
            Map.of("forest.trees", "3", "transformer.updates", "1", "threshold", "0.5"))
        .getFirst()
        .fit(shots)
        .save(file);
    String sound;
    try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(file)) {
      sound = Files.readString(zip.getPath("predictor.json"));
    }
    List<MatchResult> values =
        Pattern.compile("(?<= : )(\"[^\"]*\"|[-\\w.]+)")
            .matcher(sound)
            .region(0, sound.indexOf("\"provenance\""))
            .results()
            .toList();
    SplittableRandom random = new SplittableRandom(0);
    int refused = 0;
    for (int round = 0; round < Integer.getInteger("fuzz.rounds", 200); round++) {
      MatchResult value = values.get(random.nextInt(values.size()));
      try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(file)) {
        Files.writeString(
            zip.getPath("predictor.json"),
            sound.substring(0, value.start())
                + VALUES.get(random.nextInt(VALUES.size()))
                + sound.substring(value.end()));
      }
      try {
        assertThat(Trace.of(Predictor.load(file), shots.load(shots.ids().getFirst())).times())
            .isSorted();
      } catch (BadInputException e) {
        assertThat(e.getMessage()).contains("predictor.tkw");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}
