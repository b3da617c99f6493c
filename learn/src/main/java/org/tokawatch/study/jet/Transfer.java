package org.tokawatch.study.jet;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Confusion;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** Tests predictors on another machine's disruptions, with the sequences scaled to that machine. */
final class Transfer {
  private final Shots disruptive;
  private final Sequences sequences;
  private final Workers workers;
  private final Set<String> notes = new LinkedHashSet<>();

  Transfer(Shots other, Workers workers) {
    this.workers = workers;
    disruptive = other.usable().where(Label::isDisruptive);
    if (disruptive.size() == 0) {
      throw new BadInputException(
          other.name() + " has no disruptions to test on. Check its labels.");
    }
    sequences = Sequences.of(other.usable(), workers);
  }

  /**
   * Both sets are fitted on what the two machines share, with Ip/(aB) in place of Ip/B.
   *
   * @param fit gives the models, given whether they are portable and their signals
   */
  JetFindings.Transfer run(
      Set<String> present,
      List<String> standard,
      BiFunction<Boolean, List<String>, List<Predictor>> fit) {
    Set<String> shared =
        disruptive.signalsWithValues().stream()
            .filter(present::contains)
            .collect(Collectors.toSet());
    List<JetFindings.Moved> results = new ArrayList<>();
    Map<Boolean, List<String>> signals =
        Map.of(false, Catalogue.available(standard, shared), true, Catalogue.portable(shared));
    new TreeMap<>(signals)
        .forEach(
            (portable, names) -> {
              String set = portable ? "portable" : "standard";
              if (names.isEmpty()) {
                notes.add("The two machines share none of the " + set + " signals.");
                return;
              }
              notes.add(
                  "The " + set + " signals that both machines have: " + Text.some(names) + ".");
              fit.apply(portable, names)
                  .forEach(
                      predictor ->
                          score(predictor)
                              .ifPresent(
                                  confusion ->
                                      results.add(
                                          new JetFindings.Moved(
                                              predictor.provenance().family(), set, confusion))));
            });
    String name =
        (disruptive.simulated() && !disruptive.name().startsWith(ShotId.SIMULATED)
                ? "the simulated shots in "
                : "")
            + Text.withoutFolders(disruptive.name());
    return new JetFindings.Transfer(
        name, disruptive.simulated(), disruptive.size(), results, List.copyOf(notes));
  }

  private Optional<Confusion> score(Predictor predictor) {
    try {
      Compatibility.check(predictor, disruptive);
    } catch (BadInputException e) {
      notes.add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
    Shots unseen = Fingerprints.unseen(predictor, disruptive, workers).shots();
    if (unseen.size() < disruptive.size()) {
      notes.add(
          "Left out: "
              + Text.count(disruptive.size() - unseen.size(), "disruption")
              + " that the predictors were trained on.");
    }
    Sequences.Score score = sequences.score(predictor, unseen, workers);
    if (score.unarmed() > 0) {
      notes.add(
          "%s had no armed tick, and count as missed. The arming level and the step are those of the training machine."
              .formatted(Text.count(score.unarmed(), "positive sequence")));
    }
    return Optional.of(score.confusion());
  }
}
