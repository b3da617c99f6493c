package org.tokawatch.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;

class FeedTest {
  private static final Shots SHOTS = Simulator.shots(Machine.SHORT_PULSE, 60, 2).inMemory();
  private static final Predictor PREDICTOR =
      Training.of(Families.named("svm"))
          .signals("ip", "sxr")
          .warning(WarningWindow.ofMillis(2, 20))
          .step(0.001)
          .fit(SHOTS);
  private static final Shot SAFE =
      SHOTS.ids().stream()
          .map(SHOTS::load)
          .filter(shot -> !shot.label().isDisruptive())
          .findFirst()
          .orElseThrow();

  private final List<String> answers = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final Feed feed = new Feed(PREDICTOR, answers::add, remarks::add);

  private void play(long number, double until) {
    SAFE.rows(List.of("ip", "sxr"))
        .play(
            (time, sample) -> {
              if (time <= until) {
                feed.accept(Feed.line(number, time, sample));
              }
            });
  }

  @Test
  void eachShotStartsAfreshAndGetsTheScoresOfTheBatch() {
    play(1, 0.03);
    answers.clear();
    play(2, 1);
    float[] scores = Trace.of(PREDICTOR, SAFE).scores();
    assertThat(answers.stream().map(line -> line.split(",", -1)[2]))
        .containsExactlyElementsOf(
            IntStream.range(0, scores.length)
                .mapToObj(i -> Float.isNaN(scores[i]) ? "" : Float.toString(scores[i]))
                .toList());
    assertThat(feed.counts().shots()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,0.01,1e5,1",
        "1,0.05,five,1",
        "1,0.05",
        "1,,1e5,1",
        "1,inf,1e5,1",
        "1,9,1e5,1",
        "\u0000,\""
      })
  void aBadSampleIsCountedAndNeverPassesForQuiet(String line) {
    play(1, 0.04);
    assertThat(answers.getLast()).endsWith("QUIET");
    feed.accept(line);
    assertThat(answers.getLast()).endsWith("FAULT");
    Feed.Counts counts = feed.counts();
    assertThat(counts.late() + counts.malformed() + counts.absent()).isEqualTo(1);
  }

  @Test
  void aSilenceIsOneFaultAndOnlyDuringAPlasma() {
    feed.checkSilence(Duration.ofNanos(-1));
    assertThat(answers).isEmpty();
    play(1, 0.04);
    feed.checkSilence(Duration.ofNanos(-1));
    feed.checkSilence(Duration.ofNanos(-1));
    assertThat(answers.getLast()).endsWith("FAULT");
    assertThat(feed.counts().absent()).isEqualTo(1);
  }

  @Test
  void aHeaderThatLacksAnInputIsRefused() {
    assertThatThrownBy(() -> feed.accept("shot,time,ip"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("sxr");
  }

  @ParameterizedTest
  @ValueSource(strings = {"10,0.0401,1e5,1", "1,1000,1e5,1", "1,1e300,1e5,1"})
  void oneStraySampleCostsTheShotNothing(String stray) {
    play(1, 1);
    List<String> clean = List.copyOf(answers);
    answers.clear();
    feed.accept("reset");
    SAFE.rows(List.of("ip", "sxr"))
        .play(
            (time, sample) -> {
              feed.accept(Feed.line(1, time, sample));
              if (answers.size() == 40) {
                feed.accept(stray);
              }
            });
    assertThat(answers)
        .anyMatch(line -> line.endsWith("FAULT"))
        .filteredOn(line -> !line.endsWith("FAULT"))
        .isEqualTo(clean);
  }

  @Test
  void afterABadHeaderNothingIsQuietUntilAGoodOne() {
    play(1, 0.04);
    answers.clear();
    feed.accept("shot,time,ip,hxr");
    play(2, 0.04);
    assertThat(answers).isNotEmpty().allMatch(line -> line.endsWith("FAULT"));
    feed.accept("Shot,Time [s],Ip [A],SXR");
    play(3, 0.04);
    assertThat(answers.getLast()).endsWith("QUIET");
  }

  @ParameterizedTest
  @ValueSource(strings = {"time [min],ip,sxr", "time,ip [V],sxr", "secs,ip,sxr", "time,ip,ip,sxr"})
  void aFirstHeaderThatCouldMisleadIsRefused(String header) {
    assertThatThrownBy(() -> feed.accept(header)).isInstanceOf(BadInputException.class);
  }

  @Test
  void aSampleStampedALittleAheadIsDropped() {
    play(1, 1);
    List<String> clean = List.copyOf(answers);
    answers.clear();
    SAFE.rows(List.of("ip", "sxr"))
        .play(
            (time, sample) -> {
              feed.accept(Feed.line(2, time, sample));
              if (answers.size() == 40) {
                feed.accept(Feed.line(2, time + 0.01, sample));
              }
            });
    assertThat(answers).map(line -> line.replaceFirst("2", "1")).isEqualTo(clean);
  }

  @Test
  void aLostSignalAndAShotThatNeverArmsAreTold() {
    Shot.Rows rows = SAFE.rows(List.of("ip", "sxr"));
    rows.play(
        (time, sample) ->
            feed.accept(
                Feed.line(1, time, new float[] {sample[0], time < 0.03 ? sample[1] : Float.NaN})));
    rows.play(
        (time, sample) ->
            feed.accept(Feed.line(2, time, new float[] {sample[0] / 1000, sample[1]})));
    feed.accept("reset");
    assertThat(remarks).hasSize(2);
    assertThat(remarks.getFirst()).startsWith("'sxr' is lost");
    assertThat(remarks.getLast()).startsWith("Shot 2 was never armed");
  }
}
