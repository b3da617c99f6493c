package org.tokawatch.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.train.Training;
import org.tokawatch.train.threshold.Threshold;
import org.tokawatch.work.Workers;

/** The ways to find out how good one predictor is. {@link Comparison} does so for several. */
public final class Evaluations {
  private Evaluations() {}

  /**
   * Tests a twin on the split's test shots, then fits on all the shots. The predictor keeps the
   * test and its baselines: see {@link Evaluation#storedIn}.
   */
  public static Predictor trainAndTest(Training training, Shots shots, Split split) {
    Training paced = training.pacedBy(shots.usable());
    Workers workers = training.workers();
    Predictor predictor = paced.with(workers.within("all shots")).fit(shots);
    List<Predictor> baselines = Baselines.fit(paced, shots);
    Provenance origin = predictor.provenance();
    try {
      HeldOut heldOut =
          Comparison.of(List.of(paced.with(workers.within("held-out test"))))
              .run(shots, List.of(split))
              .stored();
      return predictor.with(origin.withEvidence(baselines, Optional.of(heldOut)));
    } catch (BadInputException e) {
      return predictor.with(
          origin.withEvidence(baselines, Optional.empty()).noting(untested(split, e)));
    }
  }

  /** The predictor, with baselines that are fitted on its shots and a test that has been run. */
  public static Predictor withEvidence(
      Predictor predictor, Training training, Shots shots, Evaluation test) {
    return predictor.with(
        predictor
            .provenance()
            .withEvidence(
                Baselines.fit(training.pacedBy(shots.usable()), shots),
                Optional.of(test.stored())));
  }

  /** Tests on the shots that the predictor has not seen or, with none, recalls its stored test. */
  public static Evaluation evaluate(
      Predictor predictor, Shots shots, Provenance.Goal goal, Workers workers) {
    Shots usable = shots.usable().delayedAsIn(predictor.provenance().data().availability());
    Compatibility.check(predictor, usable);
    Fingerprints.Unseen recognised = Fingerprints.unseen(predictor, usable, workers);
    Shots unseen = recognised.shots();
    if (unseen.size() == 0) {
      return recalled(predictor, shots, goal);
    }
    List<String> notes = new ArrayList<>(recognised.notes());
    if (unseen.size() < usable.size()) {
      notes.add(
          "Left out: "
              + Text.count(usable.size() - unseen.size(), "shot")
              + " that the predictor was "
              + made(predictor)
              + " on.");
    }
    Provenance origin = predictor.provenance();
    if (origin.data().simulated() && !unseen.simulated()) {
      notes.add("The predictor was trained on simulated shots.");
    }
    List<Predictor> baselines = origin.baselines();
    if (!goal.window().equals(origin.goal().window())) {
      notes.add("The predictor was trained for the warning window " + origin.goal().window() + ".");
      baselines = List.of();
    }
    if (baselines.isEmpty()) {
      baselines =
          Baselines.fitOnTestShots(
              rules(goal, workers).step(predictor.plan().sampling().step()), unseen, notes::add);
    }
    notes.addAll(origin.notes());
    return beside(
            List.of(Contender.model(predictor)),
            baselines,
            unseen,
            "all those that the predictor was not " + made(predictor) + " on",
            goal,
            workers)
        .noting(notes);
  }

  private static String made(Predictor predictor) {
    return predictor.data().shots().stream().anyMatch(Fingerprint::calibration)
        ? "trained or calibrated"
        : "trained";
  }

  private static Evaluation recalled(Predictor predictor, Shots shots, Provenance.Goal goal) {
    String why =
        "The predictor was "
            + made(predictor)
            + " on every labelled shot in "
            + shots.name()
            + ", so a test on them would flatter it.";
    return Evaluation.storedIn(predictor, shots)
        .filter(stored -> stored.goal().window().equals(goal.window()))
        .map(
            stored ->
                stored.noting(
                    List.of(
                        why
                            + " These are the held-out figures that were stored when it was trained.")))
        .orElseThrow(
            () ->
                new BadInputException(
                    why
                        + " It stores no figures for the window "
                        + goal.window()
                        + ". Give shots that it has not seen."));
  }

  /** Judges another tool's scores by the same rules. The threshold is found if it is not given. */
  public static Evaluation score(
      String name,
      ScoreFile scores,
      Optional<Float> threshold,
      Shots shots,
      Provenance.Goal goal,
      Workers workers) {
    Shots usable = shots.usable();
    List<String> notes = new ArrayList<>();
    Training rules = rules(goal, workers);
    OutsideScores tool = new OutsideScores(name, scores, rules, notes::add);
    Contender contender =
        threshold
            .map(given -> tool.at(given, usable))
            .orElseGet(() -> tool.contender(usable.keep(_ -> false), usable));
    return beside(
            List.of(contender),
            Baselines.fitOnTestShots(rules, usable, notes::add),
            usable,
            "all the labelled shots",
            goal,
            workers)
        .noting(notes);
  }

  /**
   * Tests a paper's predictors, which were fitted on a split's training shots. After them come a
   * model that is trained on the same shots in our own way, and the baselines.
   */
  public static Evaluation besideOurs(List<Predictor> published, Training ours, Split split) {
    Training paced = ours.pacedBy(split.train());
    Predictor own = paced.with(ours.workers().within("our own way")).fit(split.train());
    Map<String, Predictor> named = new LinkedHashMap<>();
    published.forEach(
        predictor -> named.put("the paper's " + predictor.provenance().family(), predictor));
    named.put("our " + ours.trainer().family(), own);
    return beside(named, paced, split)
        .noting(
            List.of(
                "The paper's models alarm at 0.5, with no regard to the false-alarm budget. Ours has our features, and a threshold chosen for the budget."));
  }

  /**
   * Tests predictors that were fitted on a split's training shots, by name, beside baselines for
   * the same training.
   */
  public static Evaluation beside(Map<String, Predictor> named, Training training, Split split) {
    Training paced = training.pacedBy(split.train());
    List<Contender> models =
        named.entrySet().stream()
            .map(each -> new Contender(each.getKey(), false, Scorer.of(each.getValue())))
            .toList();
    return beside(
        models,
        Baselines.fit(paced, split.train()),
        split.test(),
        split.description(),
        paced.goal(),
        paced.workers());
  }

  static String untested(Split split, BadInputException reason) {
    return HeldOut.UNTESTED
        + ", as no twin could be fitted without "
        + split.description()
        + ". In the rest: "
        + Text.withoutFolders(String.valueOf(reason.getMessage()));
  }

  private static Training rules(Provenance.Goal goal, Workers workers) {
    return Training.of(Threshold.defaults())
        .warning(goal.window())
        .falseAlarms(goal.falseAlarms())
        .with(workers);
  }

  private static Evaluation beside(
      List<Contender> models,
      List<Predictor> baselines,
      Shots shots,
      String tested,
      Provenance.Goal goal,
      Workers workers) {
    List<Contender> all =
        Stream.concat(models.stream(), Baselines.contenders(baselines).stream()).toList();
    return new Evaluation(
        shots,
        shots.labelSources(),
        tested,
        goal,
        Contender.test(all, shots, goal.window(), workers),
        Baselines.describe(baselines));
  }
}
