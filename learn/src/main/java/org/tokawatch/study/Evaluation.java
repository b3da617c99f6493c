package org.tokawatch.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.train.auto.Auto;

/**
 * How some models did on the same test shots, beside the baselines.
 *
 * @param shots the data that the test shots are in
 * @param labels who or what labelled them
 * @param tested how the test shots were chosen, in words
 * @param entries the models, then the baselines
 * @param notes what a reader needs to know to judge the figures
 */
public record Evaluation(
    Shots shots,
    String labels,
    String tested,
    Provenance.Goal goal,
    List<Entry> entries,
    List<String> notes) {
  public List<Entry> models() {
    return entries.stream().filter(entry -> !entry.baseline()).toList();
  }

  public List<Entry> baselines() {
    return entries.stream().filter(Entry::baseline).toList();
  }

  /** Whether any test shot is simulated. */
  public boolean simulated() {
    return entries.getFirst().card().results().stream().anyMatch(result -> result.id().simulated());
  }

  /** Whether these are figures that a predictor stored, for which no shot was played. */
  public boolean recalled() {
    return entries.getFirst().folds().getFirst().scorer().isEmpty();
  }

  /** The findings in plain words, the best model first. */
  public List<String> verdict() {
    return new Verdict(this).sentences();
  }

  /** The same, with more notes before its own. */
  public Evaluation noting(List<String> more) {
    return new Evaluation(
        shots,
        labels,
        tested,
        goal,
        entries,
        Stream.concat(more.stream(), notes.stream()).distinct().toList());
  }

  /** Says which of the shots cannot be trained on or scored. */
  public static List<String> unusable(Shots shots) {
    List<String> notes = new ArrayList<>(shots.notes());
    int unknown = shots.count(label -> !label.known());
    int intentional = shots.count(label -> label.known() && label.intentional());
    if (unknown > 0) {
      notes.add("Left out: " + Text.count(unknown, "shot") + " whose outcome is unknown.");
    }
    if (intentional > 0) {
      notes.add("Left out: " + Text.count(intentional, "intentional disruption") + ".");
    }
    return notes;
  }

  /** The form that a predictor file keeps. Each entry must have one fold. */
  HeldOut stored() {
    return new HeldOut(
        tested,
        entries.getFirst().card().results().stream().map(Scorecard.Result::shot).toList(),
        entries.stream()
            .map(
                entry ->
                    new HeldOut.Run(
                        entry.name(),
                        entry.baseline(),
                        entry.folds().getFirst().threshold(),
                        entry.card().results().stream().map(Scorecard.Result::response).toList()))
            .toList(),
        notes);
  }

  /** The test that was stored with a predictor when it was trained, if there was one. */
  public static Optional<Evaluation> storedIn(Predictor predictor, Shots shots) {
    Provenance origin = predictor.provenance();
    return origin
        .heldOut()
        .map(
            test -> {
              List<Entry> entries =
                  test.runs().stream()
                      .map(
                          run ->
                              new Entry(
                                  run.name(),
                                  run.baseline(),
                                  List.of(
                                      new Entry.Fold(
                                          Scorecard.of(
                                              test.shots(),
                                              run.responses(),
                                              origin.goal().window()),
                                          run.threshold(),
                                          Optional.empty()))))
                      .toList();
              String tested =
                  test.split()
                      + ", by a twin of the predictor that was fitted without them"
                      + (origin.family().equals(Auto.NAME)
                          ? ". It made its own choice of model, which may differ: see the notes"
                          : "");
              return new Evaluation(
                  shots,
                  origin.data().labels(),
                  tested,
                  origin.goal(),
                  entries,
                  test.notes().stream().map(note -> "In the held-out test: " + note).toList());
            });
  }
}
