package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;

/** Puts an evaluation into plain words, and claims no more than its intervals allow. */
final class Verdict {
  private final Evaluation evaluation;
  private final List<String> sentences = new ArrayList<>();

  Verdict(Evaluation evaluation) {
    this.evaluation = evaluation;
  }

  List<String> sentences() {
    // A model that breaks the budget may have bought its timely alarms with false ones.
    List<Entry> ranked =
        evaluation.models().stream()
            .sorted(
                Comparator.comparing(this::overBudget)
                    .thenComparingInt(entry -> -entry.card().count(Outcome.ON_TIME)))
            .toList();
    Entry best = ranked.getFirst();
    sentences.add(headline(best));
    if (best.card().onTime().total() > 0) {
      ranked.forEach(this::againstBaselines);
      againstOthers(best, ranked.subList(1, ranked.size()));
    }
    ranked.stream()
        .filter(this::overBudget)
        .forEach(
            entry ->
                sentences.add(
                    "%s breaks the %s false-alarm budget on these shots, by more than chance explains."
                        .formatted(entry.name(), Text.percent(evaluation.goal().falseAlarms()))));
    return sentences;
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
    List<String> unbeaten =
        evaluation.baselines().stream()
            .filter(baseline -> !beats(model, baseline))
            .map(
                baseline ->
                    "the %s baseline (%s on time%s)"
                        .formatted(
                            baseline.name(),
                            Text.percent(baseline.card().onTime().value()),
                            doubt(model, baseline)))
            .toList();
    if (!unbeaten.isEmpty()) {
      sentences.add(model.name() + " does not beat " + String.join(" or ", unbeaten) + ".");
    } else if (evaluation.baselines().size() > 1) {
      sentences.add(
          model.name() + " beats both a bare clock and the best threshold on one signal.");
    }
  }

  private static String doubt(Entry model, Entry baseline) {
    Difference onTime = Difference.of(model.card(), baseline.card(), Outcome.ON_TIME);
    return onTime.low() > 0
        ? ", with fewer false alarms"
        : onTime.value() > 0 ? ", a gap that chance could explain" : "";
  }

  private void againstOthers(Entry best, List<Entry> others) {
    Map<Boolean, List<String>> beaten =
        others.stream()
            .collect(
                Collectors.partitioningBy(
                    other -> beats(best, other),
                    Collectors.mapping(Entry::name, Collectors.toList())));
    beaten.forEach(
        (clearly, names) -> {
          if (!names.isEmpty()) {
            sentences.add(
                (clearly
                        ? "%s is clearly ahead of %s."
                        : "These shots do not show that %s is better than %s.")
                    .formatted(best.name(), String.join(clearly ? " and " : " or ", names)));
          }
        });
  }

  /** Clearly more on time, and not by going over the budget with clearly more false alarms. */
  private boolean beats(Entry first, Entry second) {
    return Difference.of(first.card(), second.card(), Outcome.ON_TIME).low() > 0
        && !(first.card().falseAlarms().value() > evaluation.goal().falseAlarms()
            && Difference.of(first.card(), second.card(), Outcome.FALSE_ALARM).low() > 0);
  }
}
