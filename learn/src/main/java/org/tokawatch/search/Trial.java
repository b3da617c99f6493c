package org.tokawatch.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One try at some settings.
 *
 * @param scores one for each fold that was run; higher is better
 * @param pruned whether it was given up before the last fold
 */
public record Trial(Map<String, String> settings, List<Double> scores, boolean pruned) {
  /** Scores one fold at some settings. */
  @FunctionalInterface
  public interface Objective {
    double score(Map<String, String> settings, int fold);

    /**
     * Every fold of the first settings, then every fold of the next. The last few may never be
     * asked for. An objective that can score several at once does so here.
     */
    default Iterator<Double> scores(List<Map<String, String>> settings, int folds) {
      return IntStream.range(0, settings.size() * folds)
          .mapToObj(index -> score(settings.get(index / folds), index % folds))
          .iterator();
    }
  }

  public Trial {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    scores = List.copyOf(scores);
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public double mean() {
    return meanOfFirst(scores.size());
  }

  double meanOfFirst(int folds) {
    return scores.stream().limit(folds).mapToDouble(score -> score).average().orElseThrow();
  }

  /** Finished trials before pruned ones, and the better first. */
  public static Comparator<Trial> bestFirst() {
    return Comparator.comparing(Trial::pruned).thenComparingDouble(trial -> -trial.mean());
  }
}
