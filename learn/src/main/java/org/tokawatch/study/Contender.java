package org.tokawatch.study;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.work.Workers;

/** Something to be tested, under the name that reports give it. */
record Contender(String name, boolean baseline, Scorer scorer) {
  static Contender model(Predictor predictor) {
    return new Contender(predictor.provenance().family(), false, Scorer.of(predictor));
  }

  /** Plays each shot to all the contenders. */
  static List<Entry> test(
      List<Contender> contenders, Shots shots, WarningWindow window, Workers workers) {
    List<Scorecard> cards =
        Scorecard.of(contenders.stream().map(Contender::scorer).toList(), shots, window, workers);
    return IntStream.range(0, cards.size())
        .mapToObj(i -> contenders.get(i).entry(cards.get(i)))
        .toList();
  }

  private Entry entry(Scorecard card) {
    return new Entry(
        name, baseline, List.of(new Entry.Fold(card, scorer.threshold(), Optional.of(scorer))));
  }
}
