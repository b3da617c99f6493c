package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.States;
import org.tokawatch.simulation.RmpSimulator;
import tools.jackson.databind.JsonNode;

class StateCommandsTest {
  private static final String SMALL =
      " --target state --signals h_alpha,li --model boosting --set trees=15";

  @TempDir static Path folder;

  private static Run run(String line) {
    return Run.of(folder, line);
  }

  private static void write(String name, UnaryOperator<String> state) {
    RmpSimulator.shots(6, 1)
        .mapped(
            shot ->
                shot.with(
                    new States(
                        shot.states().times(), shot.states().names().stream().map(state).toList())))
        .write(folder.resolve(name));
  }

  @BeforeAll
  static void simulateAndTrain() {
    run("simulate --machine rmp --shots 12 --out @known.parquet").succeeded();
    run("train @known.parquet --out @offline.tkw --set offline=true" + SMALL).succeeded();
    write("bare.parquet", _ -> "");
    write("slip.parquet", name -> name.replace("suppressed", "supressed"));
    write("novel.parquet", name -> name.replace("mitigated", "grassy"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      evaluate @offline.tkw @slip.parquet                                       | 'suppressed' and 'supressed' look like two spellings
      train @known.parquet --target state --horizon 1ms --lost supressed --out @none          | no state 'supressed'. Choose among
      train @known.parquet --target state --horizon 10s --out @none             | longer than the labelled part of every shot
      train @known.parquet --target state --horizon 1ms --set offline=true --out @none | cannot forecast
      train @bare.parquet --target state --out @none                            | has no states
      train @known.parquet --out @none                                          | give --target state
      autolabel @offline.tkw @known.parquet --out @none.csv                     | never overwritten
      tune @known.parquet --target state --over trees=0,5 --out @none           | trees must be between
      """)
  void badInputGetsOneMessage(String line, String message) {
    Run run = run(line);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void aClassThatTrainingLackedIsNamed() {
    assertThat(run("evaluate @offline.tkw @novel.parquet").succeeded().out())
        .contains("'grassy' was absent from the training shots");
  }

  @Test
  void anOfflineClassifierCannotRunLive() {
    assertThatThrownBy(((Classifier) Stored.load(folder.resolve("offline.tkw")))::monitor)
        .hasMessageContaining("offline");
    assertThatThrownBy(() -> Predictor.load(folder.resolve("offline.tkw")))
        .hasMessageContaining("raises no alarm");
  }

  @Test
  void modelMadeLabelsAreTrainedOnAndPeoplesStayTheTestSet() throws IOException {
    run("autolabel @offline.tkw @known.parquet @bare.parquet --confidence 50% --out @auto.csv")
        .succeeded();
    assertThat(Files.readString(folder.resolve("auto.csv")))
        .startsWith("# tokawatch labels 2")
        .contains("model-labelled by boosting");
    run("convert @known.parquet @bare.parquet --labels @auto.csv --out @grown.parquet").succeeded();
    JsonNode grown =
        run("compare @grown.parquet --folds 1 --out @grown --json"
                + SMALL.replace("--model", "--models"))
            .json();
    assertThat(grown.get("labels").asString()).isEqualTo("the simulator");
    assertThat(grown.get("notes").toString()).contains("model-labelled");
    assertThat(run("evaluate @offline.tkw @bare.parquet --labels @auto.csv").succeeded().out())
        .contains("agreement with that model");

    Files.writeString(folder.resolve("mine.csv"), "shot,from,to,state\n100001,1,2,ELMing\n");
    assertThat(run("autolabel @offline.tkw @bare.parquet --out @mine.csv").err())
        .contains("would be lost");
    assertThat(run("predict @offline.tkw @bare.parquet --out @mine.csv").err())
        .contains("would be lost");
    run("autolabel @offline.tkw @bare.parquet --confidence 50% --out @auto.csv").succeeded();
    Files.writeString(
        folder.resolve("auto.csv"),
        Files.readString(folder.resolve("auto.csv")).replaceFirst("ELMing", "mitigated"));
    assertThat(run("autolabel @offline.tkw @bare.parquet --out @auto.csv").err())
        .contains("would be lost");
  }

  @Test
  void aForecastStandsBesideBothKindsOfPersistence() {
    JsonNode test =
        run("train @known.parquet --horizon 50ms --lost suppressed --out @f.tkw --json" + SMALL)
            .json()
            .get("held_out");
    assertThat(test.get("baselines").valueStream().map(each -> each.get("name").asString()))
        .contains("the true state persists", "the predicted state persists");
    assertThat(test.at("/baselines/2/accuracy_where_it_changes").asDouble()).isZero();
    assertThat(run("evaluate @f.tkw @known.parquet --lost suppressed --json").json().get("models"))
        .isEqualTo(test.get("models"));
  }

  @Test
  void predictWritesARowForEachInputRow() {
    run("predict @offline.tkw @bare.parquet --out @states.csv").succeeded();
    Shots written = Shots.read(folder.resolve("states.csv"));
    Shots given = Shots.read(folder.resolve("bare.parquet"));
    assertThat(written.load(written.ids().getLast()).times())
        .isEqualTo(given.load(given.ids().getLast()).times());
  }

  @ParameterizedTest
  @CsvSource({"rmp, --target state --signals h_alpha", "short-pulse, --step 1ms"})
  void tuningResumesAndTrainsWithTheBest(String machine, String options) {
    run("simulate --machine "
            + machine
            + " --shots "
            + (machine.equals("rmp") ? 12 : 80)
            + " --out @tune.parquet")
        .succeeded();
    String line =
        "tune @tune.parquet --search grid --over trees=1,20 --folds 2 --out @t.tkw " + options;
    assertThat(run(line + " --json").json().at("/settings/trees").asString()).isEqualTo("20");
    assertThat(run(line).succeeded().out()).contains("2 came from an earlier run");
  }

  @Test
  void theStudyRunsFromEndToEnd() {
    JsonNode found =
        run("study elm-states @known.parquet @bare.parquet --signals h_alpha,p_nbi --set forest.trees=5 --set boosting.trees=60 --set updates=2 --set cnn-bilstm.window=4 --set max_rows=4000 --out @elm --json")
            .json();
    assertThat(found.at("/grown/model_labelled_shots").asInt()).isEqualTo(6);
    assertThat(found.get("forecasts").valueStream().map(each -> each.get("horizon").asDouble()))
        .containsExactly(0.0, 0.001, 0.01, 0.05, 0.1);
    assertThat(found.at("/selection/0/settings/signals").asString()).isEqualTo("h_alpha");
  }
}
