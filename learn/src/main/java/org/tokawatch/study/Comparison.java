package org.tokawatch.study;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.ScoreFile;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.train.Training;
import org.tokawatch.work.Piece;
import org.tokawatch.work.Workers;

/**
 * Fits models and baselines on the same shots, and tests them on the same others.
 *
 * @param trainings the models, which share a warning window and a budget
 * @param outside other tools' scores, by the names to show them under
 */
public record Comparison(List<Training> trainings, Map<String, ScoreFile> outside) {
  private record ModelFit(Training training, Shots shots) implements Piece<Predictor> {
    @Override
    public Predictor run() {
      return training.fit(shots);
    }
  }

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
    List<Training> commons =
        IntStream.range(0, splits.size())
            .mapToObj(
                fold ->
                    splits.size() == 1
                        ? first
                        : first.with(first.workers().within(name(fold, splits))))
            .toList();
    Iterator<Predictor> fitted = Piece.spread("fitting", fits(commons, splits), first.workers());
    for (int fold = 0; fold < splits.size(); fold++) {
      String name = name(fold, splits);
      Consumer<String> fitNote =
          note ->
              fitNotes.put(
                  note.replaceAll("[-\\d.,]+", ""),
                  splits.size() == 1 ? note : note.replaceFirst("\\.$", " (" + name + ")."));
      try {
        test(commons.get(fold), fitted, splits.get(fold), fitNote, notes::add)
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

  private static String name(int fold, List<Split> splits) {
    return "fold " + (fold + 1) + " of " + splits.size();
  }

  /** Every model on the first split, then every model on the next. */
  private List<ModelFit> fits(List<Training> commons, List<Split> splits) {
    List<ModelFit> fits = new ArrayList<>();
    for (int fold = 0; fold < splits.size(); fold++) {
      Training common = commons.get(fold);
      for (Training model : trainings) {
        Workers workers = common.workers().within(model.trainer().family());
        fits.add(
            new ModelFit(
                new Training(model.trainer(), model.options(), common.timing(), workers),
                splits.get(fold).train()));
      }
    }
    return fits;
  }

  private List<Entry> test(
      Training common,
      Iterator<Predictor> fitted,
      Split split,
      Consumer<String> fitNotes,
      Consumer<String> notes) {
    Workers workers = common.workers();
    List<Contender> contenders = new ArrayList<>();
    Shots test = split.test().delayedAsIn(split.train().background().availability());
    for (int model = 0; model < trainings.size(); model++) {
      Predictor predictor = fitted.next();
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
