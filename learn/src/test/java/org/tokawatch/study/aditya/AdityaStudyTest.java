package org.tokawatch.study.aditya;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;

class AdityaStudyTest {
  @Test
  void diversityIsTheMeanRootMeanSquareDistance() {
    assertThat(
            Diversity.meanDistances(
                List.of(new double[] {0, 0}, new double[] {3, 3}, new double[] {1, 7})))
        .containsExactly(
            new double[] {(3 + 5) / 2.0, (3 + Math.sqrt(10)) / 2, (5 + Math.sqrt(10)) / 2},
            within(1e-12));
  }

  @Test
  void eachClusterIsTrimmedAboutItsOwnMedian() {
    Shots shots = Simulator.shots(Machine.SHORT_PULSE, 6, 0);
    double[] times = {0.02, 0.04, 0.049, 0.08, 0.09, 0.12};
    Map<ShotId, Double> quenches =
        IntStream.range(0, 6).boxed().collect(Collectors.toMap(shots.ids()::get, i -> times[i]));
    QuenchClusters clusters = new QuenchClusters(0, quenches, 0.0645);
    assertThat(clusters.timesOf(clusters.label(shots).where(Label::isDisruptive)))
        .containsExactly(0.04, 0.049);
    assertThat(clusters.timesOf(clusters.label(shots).where(Label::isSafe)))
        .containsExactly(0.08, 0.09);
  }

  @Test
  void thePapersDefinitionsForgiveLateFalseAlarmsAndPrematureOnes() {
    double none = Double.NaN;
    double[][] disruptionAndAlarm = {
      {0.05, 0.04},
      {0.05, 0.005},
      {0.05, 0.045},
      {0.05, none},
      {none, 0.06},
      {none, 0.07},
      {none, none}
    };
    Scorecard card =
        Scorecard.of(
            Arrays.stream(disruptionAndAlarm)
                .map(pair -> new HeldOut.TestShot("", 1, pair[0], none, "", "", 1))
                .toList(),
            Arrays.stream(disruptionAndAlarm)
                .map(pair -> new Response(0, 0, 0, pair[1], false))
                .toList(),
            WarningWindow.ofMillis(8, 30));
    AdityaFindings.Result result = AdityaStudy.score("", card, 0.008, 0.065);
    assertThat(result.forgiving()).isEqualTo(new Confusion(2, 1, 2, 2));
    assertThat(result.strict()).isEqualTo(new Confusion(1, 2, 3, 1));
  }
}
