package org.tokawatch.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.explain.AttentionMap;
import org.tokawatch.explain.Attributions;
import org.tokawatch.explain.ExplainedShot;
import org.tokawatch.explain.Explanation;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Clocks;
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
  private static final int CURVES = 5;
  private static final int NAMED = 3;
  private static final int MAP_SIDE = 80;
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
                    new Report.Section(
                        "Overall",
                        List.copyOf(
                            Stream.concat(Stream.<Block>of(Prose.verdict(sentences())), overall())
                                .toList())),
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
                Text.count(available, explanation.simulated() ? "simulated shot" : "shot"),
                explanation.method().title(),
                raisesAlarms() ? ", with " + Text.count(explanation.alarms().size(), "alarm") : "");
    String how =
        explanation.method() == Explanation.Method.OCCLUSION
            ? "An attribution is the fall in the log-odds of %s when the signal is held at its median in training."
                .formatted(raisesAlarms() ? "the risk" : "the likeliest state")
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
    int columns = raisesAlarms() ? 3 : 2;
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

  private Stream<Block> overall() {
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
    return Stream.of(
        new Chart(
            "Which signals matter",
            "Each signal's share of the absolute attributions through all the shots"
                + (raisesAlarms() ? ", each tick counting by its risk" : "")
                + (alarms > 0 ? ", and the share of the alarms that it did most to raise." : "."),
            Chart.Axis.percent("share"),
            Chart.Axis.named("", ranks.stream().map(Explanation.Rank::signal).toList()),
            bars),
        ranking());
  }

  private Report.Section section(ExplainedShot shot) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Links(anchor(shot), List.of(new Links.Link("All shots", INDEX))));
    if (!shot.judged()) {
      blocks.add(Prose.text("The model was never armed in this shot."));
    } else {
      if (raisesAlarms()) {
        blocks.add(
            Prose.text(
                shot.alarmed()
                    ? "Alarm at %s s, raised by %s. Then: %s."
                        .formatted(Text.number(shot.alarm()), leaders(shot), ending(shot))
                    : "No alarm. The shot: " + ending(shot) + "."));
      }
      blocks.add(overTime(shot));
      blocks.add(output(shot));
      shot.attention().map(ExplanationReport::attention).ifPresent(blocks::add);
    }
    return new Report.Section("Shot " + shot.id(), blocks);
  }

  /** The signals that raised the alarm, and then those that moved furthest. */
  private Chart overTime(ExplainedShot shot) {
    Attributions found = shot.attributions();
    Stream<Integer> leading =
        shot.raisedBy().stream().limit(NAMED).map(push -> shot.signals().indexOf(push.signal()));
    Stream<Integer> largest =
        IntStream.range(0, shot.signals().size())
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    input -> -Arrays.stream(found.of(input)).map(Math::abs).max().orElse(0)));
    return timeline(
        shot,
        "Attributions over time",
        "The leading signals. Above zero, a signal "
            + (raisesAlarms() ? "raises the risk." : "speaks for the likeliest state."),
        "attribution (" + unit() + ")",
        Stream.concat(leading, largest)
            .distinct()
            .limit(CURVES)
            .map(
                input ->
                    new Chart.Series(
                        shot.signals().get(input), Chart.Mark.LINE, found.times(), found.of(input)))
            .toList());
  }

  private Chart output(ExplainedShot shot) {
    Attributions found = shot.attributions();
    List<String> names =
        explanation.stored() instanceof Classifier classifier
            ? classifier.rule().classes()
            : List.of("output");
    return timeline(
        shot,
        "The model's output",
        raisesAlarms() ? "Before smoothing." : "For the likeliest state, before smoothing.",
        unit(),
        IntStream.range(0, names.size())
            .mapToObj(
                state ->
                    new Chart.Series(
                        names.get(state),
                        raisesAlarms() ? Chart.Mark.LINE : Chart.Mark.POINTS,
                        found.times(),
                        IntStream.range(0, found.times().length)
                            .mapToDouble(
                                tick ->
                                    found.classes()[tick] == state
                                        ? found.outputs()[tick]
                                        : Double.NaN)
                            .toArray()))
            .toList());
  }

  private static Chart timeline(
      ExplainedShot shot, String title, String caption, String label, List<Chart.Series> curves) {
    List<Chart.Series> series = new ArrayList<>(curves);
    if (shot.alarmed()) {
      DoubleSummaryStatistics range =
          curves.stream()
              .flatMapToDouble(curve -> Arrays.stream(curve.y()))
              .filter(Double::isFinite)
              .summaryStatistics();
      series.add(
          new Chart.Series(
              "alarm",
              Chart.Mark.DASHED,
              new double[] {shot.alarm(), shot.alarm()},
              new double[] {range.getMin(), range.getMax()}));
    }
    return new Chart(
        title, caption, Chart.Axis.linear("time (s)"), Chart.Axis.tight(label), series);
  }

  private static Chart attention(AttentionMap map) {
    double first = map.times()[0];
    double last = Math.max(first + map.step(), map.times()[map.times().length - 1]);
    double[] shades = new double[MAP_SIDE * MAP_SIDE];
    for (int column = 0; column < MAP_SIDE; column++) {
      double time = first + (last - first) * (column + 1) / MAP_SIDE;
      double[] weights = map.weights()[Math.max(0, Clocks.indexAt(map.times(), time))];
      double largest = Arrays.stream(weights).max().orElseThrow();
      for (int row = 0; row < MAP_SIDE; row++) {
        int from = row * map.reach() / MAP_SIDE;
        int to = Math.max(from + 1, (row + 1) * map.reach() / MAP_SIDE);
        shades[row * MAP_SIDE + column] =
            Math.sqrt(Arrays.stream(weights, from, to).max().orElseThrow() / largest);
      }
    }
    double millis = 1e3 * map.step();
    double[] meanLookBack =
        Arrays.stream(map.weights())
            .mapToDouble(
                weights ->
                    millis
                        * IntStream.range(0, weights.length)
                            .mapToDouble(back -> back * weights[back])
                            .sum())
            .toArray();
    return new Chart(
        "Attention",
        "How far back the network looked, as a mean over its heads and layers. The shade is the square root of a tick's weight over the largest at that time.",
        Chart.Axis.linear("time (s)").between(first, last),
        Chart.Axis.linear("look-back (ms)").between(0, millis * map.reach()),
        List.of(new Chart.Series("mean look-back", Chart.Mark.LINE, map.times(), meanLookBack)),
        shades);
  }

  private static String leaders(ExplainedShot shot) {
    return shot.raisedBy().isEmpty()
        ? "no single signal"
        : shot.raisedBy().stream()
            .limit(NAMED)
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

  private boolean raisesAlarms() {
    return explanation.stored() instanceof Predictor;
  }

  private String unit() {
    return explanation.method().unit();
  }
}
