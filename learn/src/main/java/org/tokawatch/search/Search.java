package org.tokawatch.search;

import java.util.ArrayList;
import java.util.Iterator;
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
    run(Axis.grid(axes), false);
  }

  /** From the defaults, every value of one axis after another, keeping the best so far. */
  public void axisByAxis(List<Axis> axes) {
    run(List.of(Map.of()), false);
    for (Axis axis : axes) {
      Map<String, String> best = best().settings();
      run(axis.values().stream().map(value -> axis.set(best, value)).toList(), false);
    }
  }

  /** Adds the signal that helps most, for as long as one does. */
  public void forward(List<String> signals) {
    String chosen = "";
    while (true) {
      List<String> taken = List.of(chosen.split(",", -1));
      String before = chosen;
      run(
          signals.stream()
              .filter(signal -> !taken.contains(signal))
              .map(signal -> Map.of(SIGNALS, before.isEmpty() ? signal : before + "," + signal))
              .toList(),
          false);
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
      run(List.of(next.get()), true);
    }
  }

  /** Trials that do not depend on each other. Only one that comes alone may be pruned. */
  private void run(List<Map<String, String>> wanted, boolean mayPrune) {
    List<Map<String, String>> untried =
        wanted.stream().distinct().filter(settings -> !trials.containsKey(settings)).toList();
    List<Map<String, String>> allowed = untried.stream().limit(budget - trials.size()).toList();
    cutShort |= allowed.size() < untried.size();
    Iterator<Double> scores =
        objective.scores(
            allowed.stream().filter(settings -> log.find(settings).isEmpty()).toList(), folds);
    for (Map<String, String> settings : allowed) {
      Trial trial = log.find(settings).orElse(null);
      if (trial == null) {
        trial = fresh(settings, scores, mayPrune);
        log.addAll(List.of(trial));
      }
      trials.put(settings, trial);
    }
  }

  private Trial fresh(Map<String, String> settings, Iterator<Double> coming, boolean mayPrune) {
    List<Trial> finished = trials.values().stream().filter(trial -> !trial.pruned()).toList();
    List<Double> scores = new ArrayList<>();
    while (true) {
      double score = coming.next();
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
