package org.tokawatch.export;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tokawatch.feature.Expression;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.model.OneFeature;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;

/**
 * Models as ONNX nodes. Each gives a row of its outputs.
 *
 * @param features the row that they read
 */
record OnnxModel(OnnxGraph graph, String features) {
  String of(Model model) {
    return switch (model) {
      case TreeEnsemble ensemble ->
          ensemble.link() == TreeEnsemble.Link.MEAN
              ? graph.affine(sum(ensemble.trees()), 1.0 / ensemble.trees().roots().length, 0)
              : logistic(sum(ensemble.trees()));
      case RbfSvm svm -> svm(svm.weights());
      case Network network -> {
        String logOdds = NetWalk.of(network, filled(graph.number(0)), new OnnxLayers(graph));
        yield network.outputs() == 1
            ? logistic(logOdds)
            : graph.op("Max", graph.op("Softmax", logOdds), graph.number(Math.exp(-20)));
      }
      case Tiered tiered -> tiers(tiered);
      case Ensemble(List<Model> members) ->
          graph.op("Mean", members.stream().map(this::of).toArray(String[]::new));
      case Blend blend -> blend(blend);
      case OneVersusRest(List<Model> members) ->
          normalised(
              graph.affine(graph.concat(1, members.stream().map(this::of).toList()), 1, 1e-6));
      case Equation equation -> {
        String held =
            graph.op(
                "Cast",
                Map.of("to", OnnxGraph.DOUBLE),
                within(
                    filled(graph.floats(equation.usual())),
                    graph.floats(equation.lowest()),
                    graph.floats(equation.highest())));
        yield squashed(
            graph.reshape(
                within(
                    graph.op(
                        "Cast", Map.of("to", OnnxGraph.FLOAT), value(equation.expression(), held)),
                    graph.number(-Equation.LARGEST),
                    graph.number(Equation.LARGEST)),
                1,
                1));
      }
      case OneFeature(int _, int feature, boolean rising) ->
          squashed(
              graph.affine(graph.slice(features, 1, feature, feature + 1), rising ? 1 : -1, 0));
    };
  }

  private String blend(Blend blend) {
    String mean = graph.op("Sum", blend.parts().stream().map(this::vote).toArray(String[]::new));
    return blend.outputs() == 1 ? logistic(mean) : graph.op("Softmax", mean);
  }

  private String vote(Blend.Part part) {
    String chosen =
        graph.op("Gather", Map.of("axis", 1), features, graph.integers(part.features()));
    String answer = new OnnxModel(graph, chosen).of(part.model());
    String softened = graph.affine(answer, 1, Blend.SOFTENING);
    String odds =
        part.model().outputs() == 1
            ? graph.op("Div", softened, graph.affine(answer, -1, 1 + Blend.SOFTENING))
            : softened;
    return graph.affine(graph.op("Log", odds), part.share(), 0);
  }

  String normalised(String row) {
    return graph.op("Div", row, graph.sumAlong(1, row));
  }

  /** ONNX's own Sigmoid is too coarse near zero for small probabilities to be compared. */
  private String logistic(String logOdds) {
    return graph.op(
        "Reciprocal", graph.op("Add", graph.op("Exp", graph.op("Neg", logOdds)), graph.number(1)));
  }

  private String filled(String standIn) {
    return graph.op("Where", graph.op("IsNaN", features), standIn, features);
  }

  private String within(String value, String low, String high) {
    return graph.op("Min", graph.op("Max", value, low), high);
  }

  private String squashed(String value) {
    String risk =
        graph.affine(
            graph.op("Div", value, graph.op("Add", graph.op("Abs", value), graph.number(4))),
            0.5,
            0.5);
    return graph.op("Where", graph.op("IsNaN", risk), graph.number(0), risk);
  }

  private String value(Expression expression, String variables) {
    return switch (expression) {
      case Expression.Constant(double value) -> graph.exact(value);
      case Expression.Variable(int index) -> graph.slice(variables, 1, index, index + 1);
      case Expression.Call(Expression.Curve curve, Expression argument) ->
          graph.op(
              switch (curve) {
                case LOG -> "Log";
                case EXP -> "Exp";
                case SQRT -> "Sqrt";
              },
              curve == Expression.Curve.LOG
                  ? positive(value(argument, variables))
                  : value(argument, variables));
      case Expression.Operation(Expression.Operator operator, Expression left, Expression right) ->
          graph.op(
              switch (operator) {
                case ADD -> "Add";
                case SUBTRACT -> "Sub";
                case MULTIPLY -> "Mul";
                case DIVIDE -> "Div";
                case POWER -> "Pow";
              },
              operator == Expression.Operator.POWER && !right.equals(new Expression.Constant(2))
                  ? positive(value(left, variables))
                  : value(left, variables),
              value(right, variables));
    };
  }

  private String positive(String value) {
    return graph.op(
        "Where", graph.op("Greater", value, graph.exact(0)), value, graph.exact(Double.NaN));
  }

  private String sum(Trees trees) {
    int[] splits = trees.splits();
    int[] treeOf =
        IntStream.range(0, splits.length)
            .map(node -> Arrays.binarySearch(trees.roots(), node))
            .map(found -> found >= 0 ? found : -found - 2)
            .toArray();
    int[] leaves =
        IntStream.range(0, splits.length).filter(node -> splits[node] == Trees.LEAF).toArray();
    Function<IntUnaryOperator, int[]> ofInner =
        property ->
            IntStream.range(0, splits.length)
                .map(node -> splits[node] == Trees.LEAF ? 0 : property.applyAsInt(node))
                .toArray();
    IntUnaryOperator inItsTree = node -> node - trees.roots()[treeOf[node]];
    Map<String, Object> attributes =
        new HashMap<>(
            Map.of(
                "n_targets",
                1,
                "nodes_treeids",
                treeOf,
                "nodes_nodeids",
                IntStream.range(0, splits.length).map(inItsTree).toArray(),
                "nodes_featureids",
                ofInner.apply(node -> splits[node] / 2),
                "nodes_missing_value_tracks_true",
                ofInner.apply(node -> 1 - splits[node] % 2),
                "nodes_truenodeids",
                ofInner.apply(node -> inItsTree.applyAsInt(trees.children()[node])),
                "nodes_falsenodeids",
                ofInner.apply(node -> inItsTree.applyAsInt(trees.children()[node]) + 1),
                "nodes_modes",
                Arrays.stream(splits)
                    .mapToObj(split -> split == Trees.LEAF ? "LEAF" : "BRANCH_LEQ")
                    .toArray(String[]::new),
                "nodes_values",
                IntStream.range(0, splits.length)
                    .mapToDouble(node -> trees.values()[node])
                    .toArray()));
    attributes.putAll(
        Map.of(
            "target_treeids",
            Arrays.stream(leaves).map(node -> treeOf[node]).toArray(),
            "target_nodeids",
            Arrays.stream(leaves).map(inItsTree).toArray(),
            "target_ids",
            new int[leaves.length],
            "target_weights",
            Arrays.stream(leaves).mapToDouble(node -> trees.values()[node]).toArray()));
    return graph.op("TreeEnsembleRegressor", attributes, features);
  }

  private String svm(RbfSvm.Weights svm) {
    int width = svm.width();
    int count = svm.coefficients().length;
    String point = filled(graph.number(0));
    String exponents =
        graph.op(
            "Gemm",
            point,
            graph.floats(
                i -> 2 * svm.gamma() * svm.vectors()[i % count * width + i / count], width, count),
            graph.floats(
                vector ->
                    -svm.gamma()
                        * IntStream.range(vector * width, (vector + 1) * width)
                            .mapToDouble(i -> svm.vectors()[i] * (double) svm.vectors()[i])
                            .sum(),
                count));
    String kernel =
        graph.op(
            "Exp",
            graph.op(
                "Add",
                exponents,
                graph.affine(graph.sumAlong(1, graph.op("Mul", point, point)), -svm.gamma(), 0)));
    return logistic(
        graph.affine(
            graph.sumAlong(1, graph.op("Mul", kernel, graph.floats(svm.coefficients()))),
            svm.slope(),
            svm.slope() * svm.bias() + svm.intercept()));
  }

  /** Its counter is 0 before the first tick, and then goes round from 1 to {@code every}. */
  private String tiers(Tiered tiered) {
    int models = tiered.firsts().size();
    int memory = tiered.memory();
    OnnxGraph.Memory counter = graph.memory(1, 1);
    String phase =
        graph.op("Mod", Map.of("fmod", 1), counter.value(), graph.number(tiered.every()));
    graph.update(counter, graph.affine(phase, 1, 1));
    OnnxGraph.Memory risks = graph.memory(memory, models); // the latest first
    String latest = graph.concat(1, tiered.firsts().stream().map(this::of).toList());
    String older =
        graph.op(
            "Where", graph.op("Less", counter.value(), graph.number(0.5)), latest, risks.value());
    String now =
        graph.update(
            risks,
            graph.op(
                "Where",
                graph.op("Less", phase, graph.number(0.5)),
                graph.slice(graph.concat(0, List.of(latest, older)), 0, 0, memory),
                older));
    float[] weights = new float[memory * models + 1];
    IntStream.range(0, tiered.weights().length)
        .forEach(
            lag -> weights[lag * tiered.spacing() * models + lag % models] = tiered.weights()[lag]);
    weights[memory * models] = (float) tiered.bias();
    return logistic(
        new OnnxLayers(graph)
            .dense(
                new NetBackend.Sequence<>(graph.reshape(now, 1, -1), 1, memory * models),
                weights,
                1,
                false));
  }
}
