package org.tokawatch.cli;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.predictor.Stored;
import org.tokawatch.report.ScoreTables;
import org.tokawatch.report.Table;
import org.tokawatch.search.Trial;
import org.tokawatch.study.Evaluation;

/** A predictor that has just been saved, as commands tell of it. */
record Trained(
    String out,
    String model,
    Map<String, String> settings,
    double step,
    List<String> inputs,
    float threshold,
    List<String> notes,
    Optional<Evaluation> heldOut,
    List<Trial> trials,
    @JsonIgnore Predictor predictor) {
  static Trained of(Predictor predictor, Path out, Shots shots, List<Trial> trials) {
    Provenance origin = predictor.provenance();
    return new Trained(
        out.toString(),
        origin.family(),
        origin.settings(),
        predictor.plan().sampling().step(),
        predictor.plan().sampling().names(),
        predictor.alarm().threshold(),
        Stream.concat(Evaluation.unusable(shots).stream(), origin.notes().stream()).toList(),
        Evaluation.storedIn(predictor, shots),
        trials,
        predictor);
  }

  List<String> lines() {
    Provenance origin = predictor.provenance();
    String armed =
        predictor
            .plan()
            .sampling()
            .arming()
            .map(
                arming ->
                    "while |"
                        + arming.signal()
                        + "| is at least "
                        + Text.number(arming.floor())
                        + " A")
            .orElse("always");
    return Console.paragraphs(
        List.of(
            choices(
                predictor,
                model,
                origin.data(),
                settings,
                Table.Row.of("Armed", armed),
                Table.Row.of("Alarm threshold", Text.number(threshold, 4))),
            Console.notes(notes),
            heldOut
                .map(Console::lines)
                .orElse(List.of("Warning window: " + ScoreTables.window(origin.goal()))),
            List.of("Wrote " + out + ".")));
  }

  static List<String> choices(
      Stored trained,
      String family,
      Provenance.Data data,
      Map<String, String> settings,
      Table.Row... more) {
    FeaturePlan plan = trained.plan();
    List<Table.Row> rows =
        new ArrayList<>(
            List.of(
                Table.Row.of("Model", family + ", on " + data.counted()),
                Table.Row.of("Settings", Text.settings(settings)),
                Table.Row.of("Reads", Text.some(plan.sampling().names())),
                Table.Row.of(
                    "Learns from",
                    Text.some(plan.features().stream().map(Feature::signal).distinct().toList())),
                Table.Row.of(
                    "Step",
                    Durations.format(plan.sampling().step())
                        + ", with "
                        + Text.count(plan.width(), "feature"))));
    rows.addAll(List.of(more));
    return Console.pairs(new Table("", "", List.of("", ""), rows));
  }
}
