package org.tokawatch.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Drift;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.WalkForward;

/** What changes along the shot numbers: the rates, the inputs, and what retraining gains. */
public final class AgeingReport {
  private static final int MOST_CURVES = 6;

  private AgeingReport() {}

  /** Empty when there are too few shots for two blocks. */
  static Report.Section rates(Evaluation evaluation) {
    List<List<ShotId>> blocks = blocks(evaluation);
    if (blocks.size() < 2) {
      return new Report.Section("Along the shots");
    }
    List<Chart.Series> onTime = new ArrayList<>();
    List<Chart.Series> falseAlarms = new ArrayList<>();
    List<Table.Row> rows = new ArrayList<>();
    for (Entry model : evaluation.models()) {
      List<Scorecard> cards = model.card().byBlock();
      onTime.add(curve(model.name(), cards.stream().map(card -> card.onTime().value()).toList()));
      falseAlarms.add(
          curve(model.name(), cards.stream().map(card -> card.falseAlarms().value()).toList()));
      for (int i = 0; i < cards.size(); i++) {
        rows.add(
            Table.Row.of(
                List.of(
                    model.name(),
                    blocks.get(i).getFirst() + " to " + blocks.get(i).getLast().number()),
                List.of(
                    Table.Cell.of(cards.get(i).onTime()),
                    Table.Cell.of(cards.get(i).falseAlarms()))));
      }
    }
    falseAlarms.add(level("budget", blocks.size(), evaluation.goal().falseAlarms()));
    String caption = "Each point is a block of few shots: see its interval in the table.";
    return new Report.Section(
        "Along the shots",
        new Chart(
            "Alarms on time", caption, axis(blocks), Chart.Axis.percent("of disruptions"), onTime),
        new Chart(
            "False alarms",
            caption,
            axis(blocks),
            Chart.Axis.percent("of safe shots"),
            falseAlarms),
        new Table(
            "Rates by block of shots",
            "Each rate has its counts and 95% interval.",
            List.of("model", "shots", "on time", "false alarm"),
            rows));
  }

  /** The drift is that of the evaluation's test shots. */
  public static Supplement drift(Drift drift, Evaluation evaluation) {
    List<List<ShotId>> blocks = blocks(evaluation);
    List<String> sentences = sentences(drift, blocks.stream().mapToInt(List::size).sum());
    List<Block> parts = new ArrayList<>(List.of(Prose.verdict(sentences)));
    if (blocks.size() > 1) {
      parts.add(
          new Chart(
              "The inputs that moved most",
              "Where each block's shots rank among the training shots. An input that has not moved stays near 50%.",
              axis(blocks),
              Chart.Axis.percent("training shots that are lower"),
              Stream.concat(
                      drift.inputs().stream()
                          .limit(MOST_CURVES)
                          .map(input -> curve(input.signal(), input.rankByBlock())),
                      Stream.of(level("as in training", blocks.size(), 0.5)))
                  .toList()));
    }
    parts.add(
        new Table(
            "Each input",
            "A shot counts by the input's median while armed. The rank is the chance that a test shot is above a training shot. A drifted input is shown on the latest shots that show it best.",
            List.of(
                "input",
                "drifted",
                "shots",
                "in training",
                "now",
                "rank",
                "absent in training",
                "absent now"),
            drift.inputs().stream().map(AgeingReport::row).toList()));
    return new Supplement(
        "drift", drift.inputs(), List.of(sentences), new Report.Section("Drift", parts));
  }

  private static Table.Row row(Drift.Movement input) {
    return Table.Row.of(
        List.of(
            input.signal(),
            input.drifted()
                ? "yes"
                : Math.min(input.shots(), input.absentBefore().total()) < Drift.FEWEST_SHOTS
                    ? "too few shots"
                    : "no",
            Integer.toString(input.shots()),
            quantity(input.before(), input.unit()),
            quantity(input.now(), input.unit())),
        Stream.of(input.rank(), input.absentBefore().value(), input.absent().value())
            .map(Table.Cell::share)
            .toList());
  }

  private static List<String> sentences(Drift drift, int shots) {
    if (drift.drifted().isEmpty()) {
      return List.of(
          shots < Drift.FEWEST_SHOTS
              ? "It takes "
                  + Drift.FEWEST_SHOTS
                  + " test shots to tell whether an input has drifted."
              : "No input is shown to have drifted from the training shots.");
    }
    return Stream.concat(
            drift.drifted().stream().map(AgeingReport::sentence),
            Stream.of(
                "Check whether the diagnostic or the plasmas changed. If false alarms are over the budget, calibrate sets a new threshold; if disruptions are missed, train again."))
        .toList();
  }

  private static String sentence(Drift.Movement input) {
    return input.lost()
        ? "%s has drifted: it is absent from %s of the latest %s, against %s in training."
            .formatted(
                input.signal(),
                Text.percent(input.absent().value()),
                Text.count(input.shots(), "test shot"),
                Text.percent(input.absentBefore().value()))
        : "%s has drifted: it is typically %s in the latest %s, against %s in training."
            .formatted(
                input.signal(),
                quantity(input.now(), input.unit()),
                Text.count(input.shots(), "test shot"),
                quantity(input.before(), input.unit()));
  }

  static String quantity(double value, String unit) {
    return Double.isNaN(value) ? "-" : (Text.number(value, 3) + " " + unit).strip();
  }

  public static Supplement retraining(WalkForward walk) {
    record Change(double difference, double low, double high) {
      Change(Difference paired) {
        this(paired.value(), paired.low(), paired.high());
      }
    }
    record Gained(String model, Change onTime, Change falseAlarms) {}
    List<String> sentences =
        walk.gains().stream()
            .map(
                gain ->
                    "Retraining %s, against training it once: %s; %s."
                        .formatted(
                            gain.model(),
                            change("alarms on time", gain.onTime()),
                            change("false alarms", gain.falseAlarms())))
            .toList();
    return new Supplement(
        "retraining",
        walk.gains().stream()
            .map(
                gain ->
                    new Gained(
                        gain.model(), new Change(gain.onTime()), new Change(gain.falseAlarms())))
            .toList(),
        List.of(sentences),
        new Report.Section(
            "Retraining",
            Prose.verdict(sentences),
            Prose.text(
                "The changes are paired by shot, with 95% intervals. On the first block of test shots the two are the same predictor. A retrained model has both later shots and more shots to learn from.")));
  }

  private static String change(String rate, Difference paired) {
    Table.Cell points = Table.Cell.of(paired);
    return paired.shots() == 0
        ? rate + " are not measurable"
        : "%s %s points (%s), %s"
            .formatted(
                rate,
                points.text(),
                points.detail(),
                paired.low() > 0
                    ? "clearly more"
                    : paired.high() < 0 ? "clearly fewer" : "which could be chance");
  }

  private static List<List<ShotId>> blocks(Evaluation evaluation) {
    return evaluation.entries().getFirst().card().byBlock().stream()
        .map(card -> card.results().stream().map(Scorecard.Result::id).toList())
        .toList();
  }

  private static Chart.Axis axis(List<List<ShotId>> blocks) {
    return Chart.Axis.named(
        "first shot of the block",
        blocks.stream().map(block -> Long.toString(block.getFirst().number())).toList());
  }

  private static Chart.Series curve(String name, List<Double> byBlock) {
    return Chart.Series.of(
        name, Chart.Mark.LINE, indices(byBlock.size()), i -> byBlock.get((int) i));
  }

  private static Chart.Series level(String name, int blocks, double value) {
    return Chart.Series.of(name, Chart.Mark.DASHED, indices(blocks), _ -> value);
  }

  private static double[] indices(int count) {
    return IntStream.range(0, count).asDoubleStream().toArray();
  }
}
