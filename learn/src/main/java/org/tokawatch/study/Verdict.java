package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/** Puts an evaluation into plain words, and claims no more than its intervals allow. */
final class Verdict {
  /** How one entry stands against another. */
  private enum Standing {
    AHEAD(""),
    BY_CHANCE(": its lead could be chance"),
    BOUGHT(": its lead came with false alarms over the budget"),
    UNPROVEN(": it left safe shots unjudged, so its lead may have cost false alarms"),
    NOT_AHEAD("");

    private final String reason;

    Standing(String reason) {
      this.reason = reason;
    }
  }

  private final Evaluation evaluation;
  private final List<String> sentences = new ArrayList<>();

  Verdict(Evaluation evaluation) {
    this.evaluation = evaluation;
  }

  List<String> sentences() {
    List<Entry> ranked =
        evaluation.models().stream()
            .sorted(
                Comparator.comparing(this::overBudget)
                    .thenComparingInt(entry -> -entry.card().count(Outcome.ON_TIME)))
            .toList();
    Entry best = ranked.getFirst();
    sentences.add(headline(best));
    doubtModelsLabels(best);
    List<String> over =
        ranked.stream()
            .filter(this::overBudget)
            .map(
                entry ->
                    entry.name() + " (" + Text.percent(entry.card().falseAlarms().value()) + ")")
            .toList();
    if (!over.isEmpty()) {
      sentences.add(
          "Clearly over the %s false-alarm budget%s: %s."
              .formatted(
                  Text.percent(evaluation.goal().falseAlarms()),
                  overBudget(best) ? "" : ", and so not ranked first",
                  String.join(", ", over)));
    }
    if (best.card().onTime().total() > 0) {
      ranked.forEach(this::againstBaselines);
      againstOthers(
          best,
          ranked.stream().skip(1).filter(other -> overBudget(other) == overBudget(best)).toList());
    }
    evaluation.baselines().stream()
        .filter(baseline -> baseline.card().onTime().low() > 0.85 && !overBudget(baseline))
        .forEach(
            baseline ->
                sentences.add(
                    "The %s baseline is nearly perfect. Check that what it reads does not give the label away."
                        .formatted(baseline.name())));
    return sentences;
  }

  private void doubtModelsLabels(Entry entry) {
    Set<ShotId> byModel =
        Set.copyOf(
            evaluation
                .shots()
                .where(label -> label.outcomeSource().contains(Label.MODEL_MADE))
                .ids());
    long count =
        entry.card().results().stream().filter(result -> byModel.contains(result.id())).count();
    if (count > 0) {
      sentences.add(
          "The outcome of %s is model-labelled. There the test measures agreement with that model, which may flatter one like it."
              .formatted(Text.count(count, "test shot")));
    }
  }

  private boolean overBudget(Entry entry) {
    return entry.card().falseAlarms().low() > evaluation.goal().falseAlarms();
  }

  private String headline(Entry entry) {
    Rate onTime = entry.card().onTime();
    Rate falseAlarms = entry.card().falseAlarms();
    return "On %s test shots, %s %s, %s."
        .formatted(
            evaluation.simulated() ? "simulated" : "the",
            entry.name(),
            onTime.total() == 0
                ? "met no disruption"
                : "warned in time of %d of %s (%s)"
                    .formatted(
                        onTime.count(),
                        Text.count(onTime.total(), "disruption"),
                        Text.percent(onTime.value())),
            falseAlarms.total() == 0
                ? "and with no safe shot to judge, false alarms are not measurable"
                : "and raised a false alarm in %d of %s (%s)"
                    .formatted(
                        falseAlarms.count(),
                        Text.count(falseAlarms.total(), "safe shot"),
                        Text.percent(falseAlarms.value())));
  }

  private void againstBaselines(Entry model) {
    Map<Standing, List<String>> standings =
        standings(
            model,
            evaluation.baselines(),
            baseline ->
                "the %s baseline (%s on time)"
                    .formatted(baseline.name(), Text.percent(baseline.card().onTime().value())));
    if (standings.getOrDefault(Standing.AHEAD, List.of()).size() == 2) {
      sentences.add(
          model.name() + " beats both a bare clock and the best threshold on one signal.");
    }
    standings.remove(Standing.AHEAD);
    standings.forEach(
        (standing, names) ->
            sentences.add(
                model.name()
                    + " does not beat "
                    + String.join(" or ", names)
                    + standing.reason
                    + "."));
  }

  private void againstOthers(Entry best, List<Entry> others) {
    standings(best, others, Entry::name)
        .forEach(
            (standing, names) ->
                sentences.add(
                    standing == Standing.AHEAD
                        ? best.name() + " is clearly ahead of " + String.join(" and ", names) + "."
                        : best.name()
                            + " is not shown to be better than "
                            + String.join(" or ", names)
                            + standing.reason
                            + "."));
  }

  private Map<Standing, List<String>> standings(
      Entry entry, List<Entry> others, Function<Entry, String> name) {
    return others.stream()
        .collect(
            Collectors.groupingBy(
                other -> standing(entry, other),
                TreeMap::new,
                Collectors.mapping(name, Collectors.toList())));
  }

  private Standing standing(Entry first, Entry second) {
    Difference onTime = Difference.of(first.card(), second.card(), Outcome.ON_TIME);
    if (!(onTime.low() > 0)) {
      return onTime.value() > 0 ? Standing.BY_CHANCE : Standing.NOT_AHEAD;
    }
    if (first.card().falseAlarms().total() < 0.9 * second.card().falseAlarms().total()) {
      return Standing.UNPROVEN;
    }
    return overBudget(first)
            && Difference.of(first.card(), second.card(), Outcome.FALSE_ALARM).low() > 0
        ? Standing.BOUGHT
        : Standing.AHEAD;
  }
}
