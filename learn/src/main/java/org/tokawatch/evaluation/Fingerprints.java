package org.tokawatch.evaluation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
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
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/** Keeps a predictor from being tested on the shots that it learned from. */
public final class Fingerprints {
  private static final int OPENING_TICKS = 8;
  private static final int MEDIAN_EVERY = 8;

  /**
   * What is left to test on.
   *
   * @param namesakes those of the shots that have a training shot's number, but not its signals
   */
  public record Unseen(Shots shots, int namesakes) {
    public List<String> notes() {
      return namesakes == 0
          ? List.of()
          : List.of(
              Text.count(namesakes, "test shot")
                  + " have the numbers of training shots but other signals, and were taken to be other shots. If they are the same ones processed anew, these figures flatter the model.");
    }
  }

  private record Printing(Sampling sampling) implements Job<Shot, Fingerprint> {
    @Override
    public Fingerprint run(Shot shot) {
      return of(sampling, shot);
    }
  }

  private Fingerprints() {}

  /** From the predictor's inputs at the armed ticks, so that nothing else in the shot matters. */
  public static Fingerprint of(Sampling sampling, Shot shot) {
    List<Feature> values = sampling.names().stream().map(Feature::value).toList();
    FeaturePlan plan = new FeaturePlan(sampling, List.of(), values, Scaling.none(values.size()));
    int main = Math.max(0, sampling.names().indexOf(Shot.CURRENT));
    var sums =
        new ArmedTicks.Visitor() {
          final List<float[]> some = new ArrayList<>();
          final DoubleStream.Builder levels = DoubleStream.builder();
          int ticks;
          double opening;
          long content;
          double end = Double.NaN;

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
            if (ticks % MEDIAN_EVERY == 0) {
              some.add(inputs.clone());
            }
            levels.add(inputs[main]);
            end = time;
            ticks++;
          }
        };
    ArmedTicks.visit(plan, shot, sums);
    return new Fingerprint(
        shot.id().number(),
        sums.content,
        sums.opening,
        sums.end,
        Quantiles.of(sums.levels.build().toArray()).at(0.9),
        IntStream.range(0, values.size())
            .mapToObj(input -> (float) Quantiles.of(sums.some, row -> row[input]).median())
            .toList(),
        false);
  }

  /** One for each shot, in order. */
  public static List<Fingerprint> of(Sampling sampling, Shots shots, Workers workers) {
    return workers.gather("fingerprinting", shots, new Printing(sampling));
  }

  /** The shots that had no part in making the predictor. */
  public static Unseen unseen(Predictor predictor, Shots shots, Workers workers) {
    return unseen(
        predictor.plan().sampling(), predictor.provenance().data().shots(), shots, workers);
  }

  /** The shots that are none of the known ones, which were fingerprinted with this sampling. */
  public static Unseen unseen(
      Sampling sampling, List<Fingerprint> known, Shots shots, Workers workers) {
    Set<Long> contents =
        known.stream()
            .map(Fingerprint::content)
            .filter(content -> content != 0)
            .collect(Collectors.toSet());
    Map<Long, List<Fingerprint>> byNumber =
        known.stream().collect(Collectors.groupingBy(Fingerprint::number));
    Iterator<Fingerprint> prints =
        workers.spread("recognising shots", shots, new Printing(sampling));
    Set<ShotId> seen = new HashSet<>();
    for (ShotId id : shots.ids()) {
      Fingerprint print = prints.next();
      if (contents.contains(print.content())
          || byNumber.getOrDefault(print.number(), List.of()).stream()
              .anyMatch(old -> alike(old, print, sampling.step()))) {
        seen.add(id);
      }
    }
    Shots unseen = shots.keep(id -> !seen.contains(id));
    return new Unseen(unseen, unseen.keep(id -> byNumber.containsKey(id.number())).size());
  }

  private static boolean alike(Fingerprint old, Fingerprint print, double step) {
    return Math.abs(old.opening() - print.opening()) < 2e-3
        || (Math.abs(old.end() - print.end()) <= 2.5 * step + 0.01 * Math.abs(old.end())
            && Math.abs(old.level() - print.level()) <= 0.05 * Math.abs(old.level()));
  }
}
