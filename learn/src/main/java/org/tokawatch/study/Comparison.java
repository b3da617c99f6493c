package org.tokawatch.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;

/**
 * Fits models and baselines on the same shots, and tests them on the same others.
 *
 * @param trainings the models, which share a warning window and a budget
 * @param outside other tools' scores, by the names to show them under
 */
public record Comparison(List<Training> trainings, Map<String, ScoreFile> outside) {
  public static Comparison of(List<Training> trainings) {
    return new Comparison(trainings, Map.of());
  }

  /**
   * Tests on each split in turn.
   *
   * @param shots the data that the test shots are in
   */
  public Evaluation run(Shots shots, List<Split> splits) {
    Training first =
        trainings
            .getFirst()
            .pacedBy(splits.size() == 1 ? splits.getFirst().train() : shots.usable());
    Set<String> notes = new LinkedHashSet<>();
    Map<String, String> fitNotes =
        new LinkedHashMap<>(); // of those that differ only in their numbers, the last
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (int fold = 0; fold < splits.size(); fold++) {
      String name = "fold " + (fold + 1) + " of " + splits.size();
      Consumer<String> fitNote =
          note ->
              fitNotes.put(
                  note.replaceAll("[-\\d.,]+", ""),
                  splits.size() == 1 ? note : note.replaceFirst("\\.$", " (" + name + ")."));
      try {
        test(
                splits.size() == 1 ? first : first.with(first.workers().within(name)),
                splits.get(fold),
                fitNote,
                notes::add)
            .forEach(entry -> entries.merge(entry.name(), entry, Entry::and));
      } catch (BadInputException e) {
        throw splits.size() == 1 ? e : e.at("Without the test shots of " + name);
      }
    }
    notes.addAll(fitNotes.values());
    if (entries.isEmpty()) {
      throw new BadInputException(
          "Every test shot in " + shots.name() + " is among the training shots. Test on others.");
    }
    return new Evaluation(
        shots,
        shots.labelSources(),
        splits.getFirst().description(),
        first.goal(),
        List.copyOf(entries.values()),
        List.copyOf(notes));
  }

  private List<Entry> test(
      Training common, Split split, Consumer<String> fitNotes, Consumer<String> notes) {
    Workers workers = common.workers();
    List<Contender> contenders = new ArrayList<>();
    Shots test = split.test().delayedAsIn(split.train().background().availability());
    for (Training training : trainings) {
      Predictor predictor =
          new Training(
                  training.trainer(),
                  training.options(),
                  common.timing(),
                  workers.within(training.trainer().family()))
              .fit(split.train());
      if (!split.train().name().equals(test.name())) {
        Compatibility.check(predictor, test);
      }
      Fingerprints.Unseen unseen = Fingerprints.unseen(predictor, test, workers);
      unseen.notes().forEach(notes);
      test = unseen.shots();
      contenders.add(Contender.model(predictor));
      predictor.provenance().notes().forEach(fitNotes);
    }
    if (test.size() < split.test().size()) {
      notes.accept(
          "Left out: test shots that repeat training shots: "
              + Text.some(split.test().without(test).ids())
              + ".");
    }
    if (test.size() == 0) {
      return List.of();
    }
    for (Map.Entry<String, ScoreFile> tool : outside.entrySet()) {
      contenders.add(
          new OutsideScores(tool.getKey(), tool.getValue(), common, notes)
              .contender(split.train(), test));
    }
    List<Predictor> baselines = Baselines.fit(common, split.train());
    contenders.addAll(Baselines.contenders(baselines));
    Baselines.describe(baselines).forEach(fitNotes);
    return Contender.test(contenders, test, common.goal().window(), workers);
  }
}
