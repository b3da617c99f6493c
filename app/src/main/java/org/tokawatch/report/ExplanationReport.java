package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.explain.ExplainedShot;
import org.tokawatch.explain.Explanation;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * The page and the tables that show an explanation.
 *
 * @param data the name of the shots' source
 * @param available how many shots there were to choose from
 */
public record ExplanationReport(Explanation explanation, String data, int available) {
  private static final int MOST_DRAWN = 24;
  private static final String INDEX = "shots";

  /** The findings as {@code --json} prints them. */
  public record Summary(
      boolean simulated,
      String method,
      String unit,
      double baseline,
      int shots,
      List<Explanation.Rank> signals,
      List<Raised> alarms) {}

  /** An alarm, and the signals that raised it. */
  public record Raised(
      String machine,
      long shot,
      double time,
      double disruption,
      String cause,
      List<ExplainedShot.Push> raisedBy) {}

  public Summary summary() {
    return new Summary(
        explanation.simulated(),
        explanation.method().title(),
        unit(),
        explanation.baseline(),
        explanation.shots().size(),
        explanation.ranking(),
        explanation.alarms().stream()
            .map(
                shot ->
                    new Raised(
                        shot.id().machine(),
                        shot.id().number(),
                        shot.alarm(),
                        shot.label().isDisruptive() ? shot.label().time() : Double.NaN,
                        shot.label().cause(),
                        shot.raisedBy()))
            .toList());
  }

  public Report page() {
    List<ExplainedShot> drawn =
        explanation.shots().stream()
            .sorted(Comparator.comparing(shot -> !shot.alarmed()))
            .limit(MOST_DRAWN)
            .toList();
    List<Block> index = new ArrayList<>();
    index.add(
        new Links(
            INDEX,
            drawn.stream()
                .map(shot -> new Links.Link(shot.id().toString(), anchor(shot)))
                .toList()));
    if (drawn.size() < explanation.shots().size()) {
      index.add(
          Prose.text(
              "The page draws %d of the %d shots, those with an alarm first. Choose others with --shot."
                  .formatted(drawn.size(), explanation.shots().size())));
    }
    if (!explanation.alarms().isEmpty()) {
      index.add(alarms());
    }
    return new Report(
        "What moves the model on " + Text.withoutFolders(data),
        "Explaining " + explanation.stored().summary(),
        explanation.simulated(),
        Stream.concat(
                Stream.of(
                    new Report.Section("Overall", Prose.verdict(sentences()), overall(), ranking()),
                    new Report.Section("Shots", index)),
                drawn.stream().map(this::section))
            .toList());
  }

  /** What was explained, and how to read it. */
  public List<String> sentences() {
    String what =
        "Explained %d of %s by %s%s."
            .formatted(
                explanation.shots().size(),
                Text.shots(available, explanation.simulated()),
                explanation.method().title(),
                explanation.raisesAlarms()
                    ? ", with " + Text.count(explanation.alarms().size(), "alarm")
                    : "");
    String how =
        explanation.method() == Explanation.Method.OCCLUSION
            ? "An attribution is the fall in the log-odds of %s when the signal is held at its median in training."
                .formatted(explanation.raisesAlarms() ? "the risk" : "the likeliest state")
            : "The attributions of a tick sum to the model's %s, less the %s of a quiet plasma."
                .formatted(unit(), Text.number(explanation.baseline(), 3));
    List<ShotId> unarmed =
        explanation.shots().stream().filter(shot -> !shot.judged()).map(ExplainedShot::id).toList();
    return Stream.concat(
            Stream.of(
                what,
                how + " They show what the model uses, which need not be the physical cause."),
            Stream.of("Never armed, so with nothing to explain: " + Text.some(unarmed) + ".")
                .filter(_ -> !unarmed.isEmpty()))
        .toList();
  }

  public Table ranking() {
    int columns = explanation.raisesAlarms() ? 3 : 2;
    return new Table(
        "Signals",
        "",
        List.of("signal", "share overall", "first in alarms").subList(0, columns),
        explanation.ranking().stream()
            .map(
                rank ->
                    new Table.Row(
                        false,
                        List.of(
                                Table.Cell.of(rank.signal()),
                                Table.Cell.share(rank.share()),
                                Table.Cell.of(Integer.toString(rank.firstInAlarms())))
                            .subList(0, columns)))
            .toList());
  }

  public Table alarms() {
    return new Table(
        "Alarms",
        "The signals that raised the " + unit() + " most, at the tick of the first alarm.",
        List.of("shot", "alarm (s)", "then", "raised by"),
        explanation.alarms().stream()
            .map(
                shot ->
                    Table.Row.of(
                        shot.id().toString(),
                        Text.number(shot.alarm()),
                        ending(shot),
                        leaders(shot)))
            .toList());
  }

  private Chart overall() {
    List<Explanation.Rank> ranks = explanation.ranking().reversed();
    int alarms = explanation.alarms().size();
    List<Chart.Series> bars = new ArrayList<>();
    bars.add(
        Chart.Series.of(
            "overall", Chart.Mark.BARS, ranks, Explanation.Rank::share, ranks::indexOf));
    if (alarms > 0) {
      bars.add(
          Chart.Series.of(
              "first in alarms",
              Chart.Mark.BARS,
              ranks,
              rank -> rank.firstInAlarms() / (double) alarms,
              ranks::indexOf));
    }
    return new Chart(
        "Which signals matter",
        "Each signal's share of the absolute attributions through all the shots"
            + (explanation.raisesAlarms() ? ", each tick counting by its risk" : "")
            + (alarms > 0 ? ", and the share of the alarms that it did most to raise." : "."),
        Chart.Axis.percent("share"),
        Chart.Axis.named("", ranks.stream().map(Explanation.Rank::signal).toList()),
        bars);
  }

  private Report.Section section(ExplainedShot shot) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Links(anchor(shot), List.of(new Links.Link("All shots", INDEX))));
    if (!shot.judged()) {
      blocks.add(Prose.text("The model was never armed in this shot."));
    } else {
      if (explanation.raisesAlarms()) {
        blocks.add(
            Prose.text(
                shot.alarmed()
                    ? "Alarm at %s s, raised by %s. Then: %s."
                        .formatted(Text.number(shot.alarm()), leaders(shot), ending(shot))
                    : "No alarm. The shot: " + ending(shot) + "."));
      }
      blocks.addAll(new AttributionCharts(explanation, shot).all());
    }
    return new Report.Section("Shot " + shot.id(), blocks);
  }

  private static String leaders(ExplainedShot shot) {
    return shot.raisedBy().isEmpty()
        ? "no single signal"
        : shot.raisedBy().stream()
            .limit(AttributionCharts.NAMED)
            .map(push -> push.signal() + " +" + Text.number(push.attribution(), 2))
            .collect(Collectors.joining(", "));
  }

  private static String ending(ExplainedShot shot) {
    Label label = shot.label();
    if (label.mitigated()) {
      return "mitigated";
    }
    if (!label.isDisruptive()) {
      return label.isSafe() ? "safe" : "not labelled";
    }
    return (shot.alarmed()
            ? "disrupted " + Durations.format(Math.max(0, label.time() - shot.alarm())) + " later"
            : "disrupted at " + Text.number(label.time()) + " s")
        + (label.cause().isEmpty() ? "" : " (" + label.cause() + ")");
  }

  /** The number alone, unless shots of two machines share it. */
  private String anchor(ExplainedShot shot) {
    long earlier =
        explanation.shots().stream()
            .takeWhile(other -> !other.id().equals(shot.id()))
            .filter(other -> other.id().number() == shot.id().number())
            .count();
    return "shot-" + shot.id().number() + (earlier == 0 ? "" : "-" + (earlier + 1));
  }

  private String unit() {
    return explanation.method().unit();
  }
}
