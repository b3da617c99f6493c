package org.tokawatch.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;

class StateScoringTest {
  @Test
  void theFiguresOfASmallMatrixAreThoseWorkedByHand() {
    StateMatrix matrix = new StateMatrix(2, new long[] {20, 5, 10, 15});
    assertThat(new double[] {matrix.accuracy(), matrix.kappa(), matrix.recall(1), matrix.macroF1()})
        .containsExactly(new double[] {0.7, 0.4, 0.6, (40.0 / 55 + 30.0 / 45) / 2}, within(1e-12));
  }

  @Test
  void aForecastIsJudgedByTheLaterLabelAndUnlabelledRowsAreSkipped() {
    double[] times = IntStream.range(0, 10).mapToDouble(row -> row / 10.0).toArray();
    Shot shot =
        new Shot(
            new ShotId("", 1),
            Label.NONE,
            Map.of(),
            new States(times, List.of("", "a", "a", "a", "a", "a", "b", "b", "b", "b")));
    StateTest.Result result =
        new StateJudge(shot, List.of("a", "b"), 0.2)
            .judge(new int[] {0, 0, 0, 1, 1, 1, 1, 1, 1, 1});
    assertThat(result.confusion()).containsExactly(2, 1, 0, 4);
    assertThat(result.changed()).containsExactly(0, 0, 0, 2);
    assertThat(result.transitions()).containsExactly(new StateTest.Transition(0, -0.1f, 0.3f));
  }

  @Test
  void aPerfectForecastWarnsOfEvenABriefLoss() {
    double[] times = IntStream.range(0, 16).mapToDouble(row -> row / 10.0).toArray();
    StateJudge judge =
        new StateJudge(
            new Shot(
                new ShotId("", 1),
                Label.NONE,
                Map.of(),
                new States(times, List.of("aaaaaaabaaaaaaaa".split("", 16)))),
            List.of("a", "b"),
            0.4);
    assertThat(
            judge
                .judge(Arrays.stream(judge.wanted()).map(state -> Math.max(0, state)).toArray())
                .transitions())
        .extracting(StateTest.Transition::lead)
        .containsExactly(0.4f, 0.1f);
  }
}
