package org.tokawatch.study.apodis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.evolve.Contest;
import org.tokawatch.evolve.Evolution;
import org.tokawatch.evolve.Evolved;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.search.TrialLog;
import org.tokawatch.shot.Label;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Entry;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.Evaluations;
import org.tokawatch.study.Families;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.Apodis;

/**
 * Rattá et al., "Optimization driven by genetic algorithms for disruption prediction based on
 * APODIS architecture".
 */
public final class ApodisStudy {
  private static final int FEWEST_DISRUPTIONS = 12;
  private static final int FEWEST_IN_A_CAMPAIGN = 6;
  private static final int MOST_CAMPAIGNS = 4;

  /** The paper's share of test shots: 467 of 1,645. */
  private static final double TEST_SHARE = 0.28;

  private final StudySetup setup;
  private final Evolution evolution;
  private final Split split;
  private final Training fixed;

  public ApodisStudy(Shots given, Evolution evolution, StudySetup setup) {
    this.setup = setup;
    this.evolution = evolution;
    Shots shots = StudySetup.withDisruptions(given, FEWEST_DISRUPTIONS);
    split = setup.split(shots, TEST_SHARE);
    Contest.requireFree(setup.settings());
    fixed =
        Families.configure(
                List.of(setup.judgedAsIn("ratta", shots).with(Apodis.defaults())), setup.settings())
            .getFirst();
  }

  public static Shots simulated(long seed) {
    return Simulator.shots(Machine.LARGE, 600, seed).inMemory();
  }

  public ApodisFindings run() {
    Evolved evolved = evolve("all shots", evolution, split.train());
    Map<String, Predictor> both = evolved.both(split.train());
    Map<String, Predictor> predictors =
        new LinkedHashMap<>(Map.of(Evolved.FIXED, Objects.requireNonNull(both.get(Evolved.FIXED))));
    predictors.putAll(both);
    predictors.put(
        "our " + setup.common().trainer().family(),
        setup.fit("our own way", fixed.with(setup.common().trainer()), split.train()));
    Evaluation scorecard = Evaluations.beside(predictors, fixed, split);
    List<Entry> pair = scorecard.models().subList(0, 2);
    Evolution shorter =
        new Evolution(evolution.population(), Math.ceilDiv(evolution.generations(), 5));
    List<ApodisFindings.Campaign> campaigns = new ArrayList<>();
    campaigns()
        .forEach(
            (name, shots) ->
                campaigns.add(
                    new ApodisFindings.Campaign(name, shots.size(), evolve(name, shorter, shots))));
    return new ApodisFindings(
        predictors.values().iterator().next().provenance().settings(),
        evolved,
        split.train().size(),
        split.train().count(Label::isDisruptive),
        pair.stream()
            .map(entry -> entry.card().falseAlarms().count())
            .distinct()
            .sorted()
            .flatMap(allowed -> pair.stream().map(entry -> matched(entry, allowed)))
            .toList(),
        campaigns,
        scorecard);
  }

  private Evolved evolve(String part, Evolution search, Shots shots) {
    Training scored =
        fixed.with(fixed.options().with(options -> options.points = Points.PUBLISHED));
    return search.run(
        new Contest(scored.with(setup.workers().within(part)), shots, TrialLog.none()));
  }

  private static ApodisFindings.Matched matched(Entry entry, int allowed) {
    Sweep sweep = entry.card().sweep();
    Sweep.Point point = sweep.best(allowed / (double) Math.max(1, sweep.safeShots()));
    return new ApodisFindings.Matched(
        entry.name(),
        allowed,
        new Rate(point.onTime(), sweep.disruptions()),
        new Rate(point.detected() - point.onTime(), sweep.disruptions()),
        new Rate(point.late(), sweep.disruptions()),
        new Rate(point.falseAlarms(), sweep.safeShots()));
  }

  /** The largest by the data's own column or, without one, blocks of consecutive shots. */
  private Map<String, Shots> campaigns() {
    Shots shots = split.train();
    Map<String, Shots> campaigns = shots.campaigns();
    if (campaigns.isEmpty()) {
      campaigns.putAll(
          shots.blocks(shots.count(Label::isDisruptive) >= 6 * FEWEST_IN_A_CAMPAIGN ? 3 : 2));
    }
    campaigns.values().removeIf(part -> part.count(Label::isDisruptive) < FEWEST_IN_A_CAMPAIGN);
    campaigns
        .values()
        .retainAll(
            campaigns.values().stream()
                .sorted(Comparator.comparingInt(part -> -part.size()))
                .limit(MOST_CAMPAIGNS)
                .toList());
    return campaigns;
  }
}
