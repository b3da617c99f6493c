package org.tokawatch.study.elm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.explain.Embedding;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** Samples of each state, for pictures of how the states lie. */
final class Portrait {
  private static final int POINTS_A_STATE = 300;
  private static final int SAMPLES_A_SHOT = 200;

  private Portrait() {}

  /** As many ticks of each state, placed by t-SNE from the classifier's features. */
  static List<ElmFindings.Place> embedding(
      Classifier classifier, Shots shots, long seed, Workers workers) {
    List<String> classes = classifier.rule().classes();
    List<List<float[]>> byClass =
        Stream.<List<float[]>>generate(ArrayList::new).limit(classes.size()).toList();
    SplittableRandom random = Seeds.random(seed, 5);
    for (ShotId id : shots.spread(100).ids()) {
      Shot shot = shots.load(id);
      DoubleToIntFunction classAt = shot.states().indexer(classes, 0);
      int rows = shot.times().length;
      ArmedTicks.visit(
          classifier.plan(),
          shot,
          (time, features) -> {
            if (classAt.applyAsInt(time) >= 0 && random.nextInt(rows) < SAMPLES_A_SHOT) {
              byClass.get(classAt.applyAsInt(time)).add(features.get().clone());
            }
          });
    }
    List<String> states = new ArrayList<>();
    List<float[]> points = new ArrayList<>();
    for (int state = 0; state < classes.size(); state++) {
      Seeds.shuffled(byClass.get(state), seed).stream()
          .limit(Math.min(POINTS_A_STATE, 1500 / classes.size()))
          .forEach(points::add);
      states.addAll(Collections.nCopies(points.size() - states.size(), classes.get(state)));
    }
    double[][] places = Embedding.of(points, seed, workers);
    return IntStream.range(0, places.length)
        .mapToObj(i -> new ElmFindings.Place(states.get(i), places[i][0], places[i][1]))
        .toList();
  }

  /** A signal's values in each state. */
  static Map<String, double[]> values(Shots shots, String name) {
    Map<String, DoubleStream.Builder> byState = new TreeMap<>();
    for (ShotId id : shots.spread(100).ids()) {
      Shot shot = shots.load(id);
      float[] held =
          shot.signal(name)
              .map(signal -> signal.heldAt(shot.states().times()))
              .orElse(new float[0]);
      for (int row = 0; row < held.length; row += Math.ceilDiv(held.length, SAMPLES_A_SHOT)) {
        if (!Float.isNaN(held[row]) && !shot.states().names().get(row).isEmpty()) {
          byState
              .computeIfAbsent(shot.states().names().get(row), _ -> DoubleStream.builder())
              .add(held[row]);
        }
      }
    }
    Map<String, double[]> values = new TreeMap<>();
    byState.forEach((state, builder) -> values.put(state, builder.build().toArray()));
    return values;
  }
}
