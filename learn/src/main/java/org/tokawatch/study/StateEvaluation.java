package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.StateCard;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.StateTest;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * How some classifiers did on the same test shots, beside the baselines.
 *
 * @param shots the data that the test shots are in
 * @param classifiers for each test shot, those that were tested on it; empty when only the results
 *     were stored
 */
public record StateEvaluation(
    Shots shots, StateTest test, Map<ShotId, List<Classifier>> classifiers) {
  private static final int FEWEST_TO_COMPARE = 5;

  /** A model or a baseline, with its figures. */
  public record Entry(String name, boolean baseline, StateCard card) {}

  /** The models, then the baselines. */
  public List<Entry> entries() {
    return test.runs().stream()
        .map(
            run ->
                new Entry(
                    run.name(), run.baseline(), new StateCard(test.classes().size(), run.shots())))
        .toList();
  }

  public boolean simulated() {
    return test.runs().getFirst().shots().stream()
        .anyMatch(shot -> new ShotId(shot.machine(), shot.number()).simulated());
  }

  /** The findings in plain words, the best model first. */
  public List<String> verdict() {
    List<Entry> entries = entries();
    List<Entry> models =
        entries.stream()
            .filter(entry -> !entry.baseline)
            .sorted(Comparator.comparingDouble(entry -> -entry.card.matrix().kappa()))
            .toList();
    Entry best = models.getFirst();
    List<String> sentences =
        new ArrayList<>(
            List.of(
                "On %s test shots, %s told the state%s rightly in %s of the samples, with a kappa of %s."
                    .formatted(
                        simulated() ? "simulated" : "the",
                        best.name,
                        test.horizon() > 0 ? " " + Durations.format(test.horizon()) + " ahead" : "",
                        Text.percent(best.card.matrix().accuracy()),
                        Text.fixed(best.card.matrix().kappa(), 2))));
    if (test.labels().contains(Label.MODEL_MADE)) {
      sentences.add(
          "The test labels are model-labelled, so this measures agreement with that model, not with the plasma.");
    }
    if (test.runs().getFirst().shots().size() < FEWEST_TO_COMPARE) {
      sentences.add(
          "With fewer than "
              + FEWEST_TO_COMPARE
              + " test shots the intervals are too narrow, and nothing is shown to beat anything.");
      return sentences;
    }
    for (Entry model : models) {
      List<String> unbeaten = unbeaten(model, entries.stream().filter(Entry::baseline).toList());
      sentences.add(
          model.name
              + (unbeaten.isEmpty()
                  ? " has a clearly higher kappa than every baseline."
                  : " is not shown to beat these baselines: " + String.join("; ", unbeaten) + "."));
    }
    List<String> level = unbeaten(best, models.subList(1, models.size()));
    if (models.size() > 1) {
      sentences.add(
          best.name
              + (level.isEmpty()
                  ? " is clearly ahead of the other models."
                  : " is not shown to be better than " + String.join(" or ", level) + "."));
    }
    return sentences;
  }

  private static List<String> unbeaten(Entry model, List<Entry> others) {
    return others.stream()
        .filter(other -> !(model.card.leadOver(other.card).low() > 0))
        .map(other -> other.name + " (kappa " + Text.fixed(other.card.matrix().kappa(), 2) + ")")
        .toList();
  }

  /** The test that was stored with a classifier when it was trained, if there was one. */
  public static Optional<StateEvaluation> storedIn(Classifier classifier, Shots shots) {
    return classifier.origin().heldOut().map(test -> new StateEvaluation(shots, test, Map.of()));
  }
}
