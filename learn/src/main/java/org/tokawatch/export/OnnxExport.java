package org.tokawatch.export;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.Resources;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.ArmedTicks;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Sampling;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.state.StateRule;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A model and its rule as ONNX, from one armed tick's scaled features to its score. */
public record OnnxExport(Stored stored) {
  /** A feature is (value - centre) / spread, with its tails bent beyond the knee. */
  private record Described(
      String signal, String statistic, int ticks, float centre, float spread) {}

  private record Description(
      String model,
      List<String> scores,
      Optional<Float> threshold,
      Sampling sampling,
      List<Derived> derived,
      List<Described> features,
      float knee,
      boolean zeroFills,
      List<String> notes) {}

  /** By name. The shots' features are recorded, with Java's scores, for the example. */
  public Map<String, byte[]> files(List<Shot.Rows> shots) {
    return new TreeMap<>(
        Map.of(
            "model.onnx",
            model(),
            "features.json",
            description(),
            "features.csv",
            recorded(shots).getBytes(StandardCharsets.UTF_8),
            "example.py",
            Resources.text(OnnxExport.class, "example.py").getBytes(StandardCharsets.UTF_8)));
  }

  private byte[] model() {
    OnnxGraph graph = new OnnxGraph();
    String risk = new OnnxModel(graph, OnnxGraph.FEATURES).of(stored.model());
    String score =
        switch (stored) {
          case Predictor predictor -> alarm(graph, risk, predictor.alarm());
          case Classifier classifier -> states(graph, risk, classifier.rule());
        };
    return graph.finish(
        stored.plan().width(), stored.model().outputs(), risk, score, stored.summary());
  }

  private static String alarm(OnnxGraph graph, String risk, AlarmRule rule) {
    OnnxGraph.Memory smoothed = graph.memory(1, 1);
    String level =
        graph.update(
            smoothed,
            graph.op(
                "Add",
                smoothed.value(),
                graph.op(
                    "Mul",
                    graph.op("Sub", risk, smoothed.value()),
                    graph.number(1 - rule.memory()))));
    if (rule.hold() == 1) {
      return level;
    }
    OnnxGraph.Memory levels = graph.memory(1, rule.hold());
    String counted =
        graph.op(
            "Min",
            graph.slice(graph.concat(1, List.of(level, levels.value())), 1, 0, rule.hold()),
            level);
    String kept =
        graph.op("Min", levels.value(), graph.op("Mul", level, graph.number(rule.resetFactor())));
    return graph.slice(
        graph.update(levels, graph.op("Max", counted, kept)), 1, rule.hold() - 1, rule.hold());
  }

  private static String states(OnnxGraph graph, String probabilities, StateRule rule) {
    int count = rule.classes().size();
    OnnxGraph.Memory last = graph.memory(1, count);
    String expected =
        graph.op(
            "Where",
            graph.op("Less", graph.sumAlong(1, last.value()), graph.number(0.5)),
            graph.floats(rule.priors()),
            graph.op(
                "MatMul", last.value(), graph.floats(i -> rule.transitions()[i], count, count)));
    return graph.update(
        last,
        new OnnxModel(graph, OnnxGraph.FEATURES)
            .normalised(
                graph.op(
                    "Mul",
                    probabilities,
                    graph.op("Mul", expected, graph.floats(rule.evidenceFactors())))));
  }

  private byte[] description() {
    FeaturePlan plan = stored.plan();
    List<Described> features =
        IntStream.range(0, plan.width())
            .mapToObj(
                i -> {
                  Feature feature = plan.features().get(i);
                  return new Described(
                      feature.signal(),
                      Text.words(feature.statistic()),
                      feature.ticks(),
                      plan.scaling().centres()[i],
                      plan.scaling().spreads()[i]);
                })
            .toList();
    return JsonMapper.builder()
        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .enable(SerializationFeature.INDENT_OUTPUT)
        .build()
        .writeValueAsBytes(
            new Description(
                stored.summary(),
                stored.scoreNames(),
                stored instanceof Predictor predictor
                    ? Optional.of(predictor.alarm().threshold())
                    : Optional.empty(),
                plan.sampling(),
                plan.derived(),
                features,
                plan.scaling().knee(),
                plan.scaling().zeroFills(),
                stored.data().availability().remarks(plan.sampling().names())));
  }

  private String recorded(List<Shot.Rows> shots) {
    StringBuilder text = new StringBuilder("afresh,shot,time");
    IntStream.range(0, stored.plan().width()).forEach(i -> text.append(",feature_").append(i));
    IntStream.range(0, stored.model().outputs()).forEach(i -> text.append(",score_").append(i));
    for (int shot = 0; shot < shots.size(); shot++) {
      Map<Double, float[]> features = new HashMap<>();
      ArmedTicks.visit(
          stored.plan(), shots.get(shot), (time, row) -> features.put(time, row.get().clone()));
      String number = "," + shot + ",";
      AtomicBoolean afresh = new AtomicBoolean(true);
      shots
          .get(shot)
          .play(
              stored.watcher(
                      (time, scores, _) -> {
                        float[] row = features.remove(time);
                        if (row != null) {
                          text.append(afresh.getAndSet(false) ? "\n1" : "\n0")
                              .append(number)
                              .append(time);
                          Stream.of(row, scores)
                              .forEach(
                                  values ->
                                      IntStream.range(0, values.length)
                                          .forEach(i -> text.append(',').append(values[i])));
                        } else if (stored instanceof Classifier) {
                          afresh.set(true);
                        }
                      })
                  ::take);
    }
    return text.append('\n').toString();
  }
}
