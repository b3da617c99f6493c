package org.tokawatch.evaluation;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** Keeps a predictor from being tested on the shots that it learned from. */
public final class Fingerprints {
  private static final int OPENING_TICKS = 8;

  private Fingerprints() {}

  /** From the predictor's inputs at the armed ticks, so that nothing else in the shot matters. */
  public static Fingerprint of(Sampling sampling, Shot shot) {
    List<Feature> values = sampling.names().stream().map(Feature::value).toList();
    FeaturePlan plan = new FeaturePlan(sampling, List.of(), values, Scaling.none(values.size()));
    var sums =
        new ArmedTicks.Visitor() {
          int ticks;
          double opening;
          long content;

          @Override
          public void tick(double time, Supplier<float[]> features) {
            float[] inputs = features.get();
            for (int i = 0; i < inputs.length; i++) {
              content = Seeds.mix(content, Float.floatToIntBits(inputs[i] + 0f));
              Input input = sampling.inputs().get(i);
              if (ticks < OPENING_TICKS && !Float.isNaN(inputs[i]) && input.largestScale() > 0) {
                double weight = 1 + Math.floorMod(Seeds.mix(ticks, i), 64) / 64.0;
                opening += weight * inputs[i] / (Math.abs(inputs[i]) + 0.1 * input.largestScale());
              }
            }
            ticks++;
          }
        };
    ArmedTicks.visit(plan, shot, sums);
    return new Fingerprint(shot.id().number(), sums.opening, sums.content);
  }

  /** The shots that had no part in making the predictor. */
  public static Shots unseen(Predictor predictor, Shots shots, Workers workers) {
    List<Fingerprint> known = predictor.provenance().data().shots();
    Set<Long> contents =
        known.stream()
            .map(Fingerprint::content)
            .filter(content -> content != 0)
            .collect(Collectors.toSet());
    Map<Long, List<Fingerprint>> byNumber =
        known.stream().collect(Collectors.groupingBy(Fingerprint::number));
    List<Fingerprint> prints =
        workers.map(
            "recognising shots",
            shots.ids(),
            id -> of(predictor.plan().sampling(), shots.load(id)));
    Set<ShotId> seen = new HashSet<>();
    for (int i = 0; i < prints.size(); i++) {
      Fingerprint print = prints.get(i);
      if (contents.contains(print.content())
          || byNumber.getOrDefault(print.number(), List.of()).stream()
              .anyMatch(old -> Math.abs(old.opening() - print.opening()) < 2e-3)) {
        seen.add(shots.ids().get(i));
      }
    }
    return shots.keep(id -> !seen.contains(id));
  }
}
