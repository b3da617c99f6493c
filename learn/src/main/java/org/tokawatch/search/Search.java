package org.tokawatch.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;

/** Looks for the settings with the best mean score over some folds, within a budget of trials. */
public final class Search {
  /** The key under which forward selection gives its signals, separated by commas. */
  public static final String SIGNALS = "signals";

  private static final int FINISHED_BEFORE_PRUNING = 4;

  private final Trial.Objective objective;
  private final int folds;
  private final int budget;
  private final TrialLog log;
  private final Map<Map<String, String>, Trial> trials = new LinkedHashMap<>();

  private boolean cutShort;

  public Search(Trial.Objective objective, int folds, int budget, TrialLog log) {
    BadInputException.requireRange("The number of trials", budget, 1, 10_000);
    this.objective = objective;
    this.folds = folds;
    this.budget = budget;
    this.log = log;
  }

  /** In the order in which they were run. */
  public List<Trial> trials() {
    return List.copyOf(trials.values());
  }

  /** Whether the budget ran out before a search that has an end of its own reached it. */
  public boolean cutShort() {
    return cutShort;
  }

  /** The first of the best. */
  public Trial best() {
    return trials.values().stream().min(Trial.bestFirst()).orElseThrow();
  }

  /** Every combination. */
  public void grid(List<Axis> axes) {
    double size =
        axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
    if (size > budget) {
      throw new BadInputException(
          "The grid has %s points, and the budget is %s. Give fewer values with --over, or raise --trials."
              .formatted(Text.number(size), Text.count(budget, "trial")));
    }
    Axis.grid(axes).forEach(point -> run(point, false));
  }

  /** From the defaults, every value of one axis after another, keeping the best so far. */
  public void axisByAxis(List<Axis> axes) {
    run(Map.of(), false);
    for (Axis axis : axes) {
      Map<String, String> best = best().settings();
      axis.values().forEach(value -> run(axis.set(best, value), false));
    }
  }

  /** Adds the signal that helps most, for as long as one does. */
  public void forward(List<String> signals) {
    String chosen = "";
    while (true) {
      List<String> taken = List.of(chosen.split(",", -1));
      String before = chosen;
      signals.stream()
          .filter(signal -> !taken.contains(signal))
          .forEach(
              signal ->
                  run(Map.of(SIGNALS, before.isEmpty() ? signal : before + "," + signal), false));
      chosen = best().settings().getOrDefault(SIGNALS, "");
      if (chosen.equals(before)) {
        return;
      }
    }
  }

  /**
   * The defaults, then what a {@link Parzen} estimator proposes. A trial below the median after a
   * fold is given up.
   */
  public void parzen(List<Axis> axes, long seed) {
    Parzen parzen = new Parzen(axes, Seeds.random(seed, 3));
    for (Optional<Map<String, String>> next = Optional.of(Map.of());
        next.isPresent() && trials.size() < budget;
        next = parzen.propose(trials())) {
      run(next.get(), true);
    }
  }

  private void run(Map<String, String> settings, boolean mayPrune) {
    cutShort |= trials.size() >= budget && !trials.containsKey(settings);
    if (trials.size() < budget && !trials.containsKey(settings)) {
      trials.put(
          settings,
          log.find(settings)
              .orElseGet(
                  () -> {
                    Trial trial = fresh(settings, mayPrune);
                    log.addAll(List.of(trial));
                    return trial;
                  }));
    }
  }

  private Trial fresh(Map<String, String> settings, boolean mayPrune) {
    List<Trial> finished = trials.values().stream().filter(trial -> !trial.pruned()).toList();
    List<Double> scores = new ArrayList<>();
    while (true) {
      double score = objective.score(settings, scores.size());
      scores.add(
          Double.isNaN(score)
              ? 0
              : score); // a fold with nothing to score is the same for every trial
      Trial sofar = new Trial(settings, scores, scores.size() < folds);
      if (!sofar.pruned()
          || (mayPrune
              && finished.size() >= FINISHED_BEFORE_PRUNING
              && sofar.mean()
                  < Quantiles.of(finished, trial -> trial.meanOfFirst(scores.size())).median())) {
        return sofar;
      }
    }
  }
}
