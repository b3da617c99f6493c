package org.tokawatch.study.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.train.Training;
import org.tokawatch.train.threshold.Threshold;
import org.tokawatch.work.Workers;

class SequencesTest {
  @Test
  void aSequenceIsPositiveIfAnyOfItsTicksIs() {
    double[] times = IntStream.range(0, 600).mapToDouble(i -> i / 100.0).toArray();
    Shots shots =
        Shots.of(
            "spikes",
            Stream.of(new double[] {5.5, 5.1}, new double[] {5.5, 1.2}, new double[] {3, 2.2})
                .map(
                    pair -> {
                      float[] values = new float[times.length];
                      values[(int) Math.round(100 * pair[1])] = 9;
                      return new Shot(
                          new ShotId("", (long) (10 * pair[1])),
                          Label.disruptive(pair[0], "", "test"),
                          Map.of("x", new Signal(times, values)));
                    })
                .toList());
    Predictor fitted =
        Training.of(Threshold.defaults())
            .warning(WarningWindow.ofMillis(30, 1000))
            .step(0.01)
            .signals("x")
            .fit(shots);
    Predictor onSpikes =
        new Predictor(
            fitted.plan(),
            new OneFeature(1, 0, true),
            fitted.alarm().withThreshold(0.55f),
            fitted.provenance());
    Sequences.Score score = new Sequences(1, 0.01).score(onSpikes, shots, Workers.all());
    // The spikes fall in a positive sequence, in a negative one, and between the two.
    assertThat(score.confusion()).isEqualTo(new Confusion(1, 1, 2, 4));
    assertThat(score.warnings()).containsExactly(new double[] {0.4}, within(1e-9));
  }
}
