package org.tokawatch.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Sampling;
import org.tokawatch.live.Rehearsal;
import org.tokawatch.model.Equation;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Status;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.train.Training;

class CExportTest {
  private static final String HOSTILE = "a\"b*/c\n#error d??/\\";
  private static final Shots SHOTS = Simulator.shots(Machine.SHORT_PULSE, 60, 2).inMemory();

  private static Predictor fit(Shots shots, String... signals) {
    return Training.of(Families.named("svm"))
        .signals(signals)
        .warning(WarningWindow.ofMillis(2, 20))
        .step(0.001)
        .fit(shots);
  }

  @Test
  void aSignalsNameStaysText(@TempDir Path folder) throws Exception {
    Shots shots =
        Shots.of(
            "renamed",
            SHOTS.ids().stream()
                .map(SHOTS::load)
                .map(
                    shot ->
                        new Shot(
                            shot.id(),
                            shot.label(),
                            Map.of(
                                "ip",
                                shot.signal("ip").orElseThrow(),
                                HOSTILE,
                                shot.signal("sxr").orElseThrow())))
                .toList());
    Predictor predictor = fit(shots);
    assertThat(predictor.plan().sampling().names()).contains(HOSTILE);
    Exports.assertCAgrees(predictor, Rehearsal.of(predictor, 4), folder);
    Exports.run(folder, "make -B predictor CFLAGS=-O0");
    Exports.assertOnnxAgrees(predictor, Rehearsal.of(predictor, 4));
  }

  @Test
  void twoPredictorsLinkIntoOneProgram(@TempDir Path folder) throws Exception {
    Exports.assumeACompiler(folder);
    Predictor predictor = fit(SHOTS, "ip", "sxr");
    for (String prefix : List.of("one", "two")) {
      Exports.write(new CExport(predictor, prefix).files(List.of()), folder);
    }
    Files.writeString(
        folder.resolve("both.c"),
        """
        #include <stdio.h>
        #include "one_monitor.h"
        #include "two_monitor.h"
        int main(void) {
          static one_state one;
          static two_state two;
          one_init(&one);
          two_init(&two);
          return printf("%d %d", ONE_INPUTS, TWO_IN_SXR) < 0;
        }
        """);
    assertThat(Exports.run(folder, "cc -std=c99 both.c one_monitor.c two_monitor.c -lm && ./a.out"))
        .isEqualTo("2 1");
  }

  @Test
  void theTableProgramFindsColumnsByNameAndScoresAsJavaDoes(@TempDir Path folder) throws Exception {
    Exports.assumeACompiler(folder);
    Predictor predictor = fit(SHOTS, "ip", "sxr");
    Shot shot = SHOTS.load(SHOTS.ids().getFirst());
    StringBuilder table = new StringBuilder("SXR,other,Time,Ip,shot\r\n");
    shot.rows(List.of("sxr", "ip"))
        .play(
            (time, sample) -> table.append(sample[0] + ",x," + time + "," + sample[1] + ",7\r\n"));
    Files.writeString(folder.resolve("in.csv"), table);
    Exports.write(new CExport(predictor, "p").files(List.of()), folder);
    List<String> lines =
        Exports.run(folder, "make -s CFLAGS=-O0 && ./predictor < in.csv").lines().toList();
    float[] scores = Trace.of(predictor, shot).scores();
    assertThat(lines).startsWith("shot,time,score,alarm").hasSize(1 + scores.length);
    for (int tick = 0; tick < scores.length; tick++) {
      String score = lines.get(1 + tick).split(",", -1)[2];
      assertThat(score.isEmpty() ? -1 : Float.parseFloat(score))
          .isCloseTo(Float.isNaN(scores[tick]) ? -1 : scores[tick], within(1e-4f));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x1 - 0.5 / (x0 + 3)",
        "sqrt(x0) * exp(-x1) - log(x1)",
        "x0 ^ 3 + x1 ^ 2",
        "0 - log(x0 - x0)"
      })
  void anEquationIsExported(String formula, @TempDir Path folder) throws Exception {
    Predictor fitted = fit(SHOTS, "ip", "sxr");
    Predictor predictor =
        new Predictor(
            fitted.plan().only(0, fitted.plan().width() - 1),
            new Equation(formula, new float[] {-2, -2}, new float[] {2, 2}, new float[] {1, 1}),
            fitted.alarm(),
            fitted.provenance());
    Exports.assertCAgrees(predictor, Rehearsal.of(predictor, 4), folder);
    Exports.assertOnnxAgrees(predictor, Rehearsal.of(predictor, 4));
  }

  @Test
  void losingARequiredSignalIsAFaultInJavaAndInC(@TempDir Path folder) throws Exception {
    Predictor fitted = fit(SHOTS, "ip", "sxr");
    FeaturePlan plan = fitted.plan();
    Sampling old = plan.sampling();
    Sampling strict =
        new Sampling(
            old.step(), old.longestGap(), old.inputs(), old.arming(), List.of("sxr"), false);
    Predictor predictor =
        new Predictor(
            new FeaturePlan(strict, plan.derived(), plan.features(), plan.scaling()),
            fitted.model(),
            fitted.alarm(),
            fitted.provenance());
    Shot.Rows rows =
        SHOTS.load(SHOTS.where(label -> !label.isDisruptive()).ids().getFirst()).rows(old.names());
    Arrays.fill(rows.columns()[1], rows.times().length / 4, rows.times().length, Float.NaN);
    Monitor monitor = predictor.monitor();
    Set<Status> seen = new LinkedHashSet<>();
    rows.play((time, sample) -> seen.add(monitor.step(time, sample)));
    assertThat(seen).containsExactly(Status.UNARMED, Status.QUIET, Status.FAULT);
    Exports.assertCAgrees(predictor, List.of(rows), folder);
  }
}
