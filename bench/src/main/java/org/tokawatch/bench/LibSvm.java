package org.tokawatch.bench;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Model;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.train.Examples;
import org.tokawatch.train.svm.Svm;

/** LIBSVM in the place of our solver and of our kernel, for one genome. */
final class LibSvm {
  private final Svm settings;
  private final IdentityHashMap<float[], svm_model> byVectors = new IdentityHashMap<>();

  LibSvm(Svm settings) {
    this.settings = settings;
    svm.svm_set_print_string_function(_ -> {});
  }

  RbfSvm fit(Examples examples) {
    int width = examples.width();
    svm_problem problem = new svm_problem();
    problem.l = examples.rows();
    problem.x =
        IntStream.range(0, problem.l)
            .mapToObj(row -> nodes(examples.features(), row * width, width))
            .toArray(svm_node[][]::new);
    problem.y =
        IntStream.range(0, problem.l)
            .mapToDouble(row -> examples.positive()[row] ? 1 : -1)
            .toArray();
    svm_parameter parameter = new svm_parameter();
    parameter.kernel_type = svm_parameter.RBF;
    parameter.gamma = settings.gamma();
    parameter.C = settings.c();
    parameter.eps = 1e-3;
    parameter.cache_size = 200;
    parameter.shrinking = 1;
    parameter.nr_weight = 1;
    parameter.weight_label = new int[] {1};
    parameter.weight =
        new double[] {
          Math.pow(
              (problem.l - examples.positives()) / (double) examples.positives(),
              settings.balance())
        };
    svm_model model = svm.svm_train(problem, parameter);
    float[] vectors = new float[model.l * width];
    float[] coefficients = new float[model.l];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = (float) model.SV[i / width][i % width].value;
      coefficients[i / width] = (float) model.sv_coef[0][i / width];
    }
    byVectors.put(vectors, model);
    return new RbfSvm(
        new RbfSvm.Weights(width, settings.gamma(), vectors, coefficients, -model.rho[0], 1, 0));
  }

  /** It does the work of the first tier, which is all but a few multiplications. */
  Model.Runner runner(Tiered tiers) {
    List<svm_model> models =
        tiers.firsts().stream()
            .map(
                first ->
                    Objects.requireNonNull(byVectors.get(((RbfSvm) first).weights().vectors())))
            .toList();
    double[] decision = new double[1];
    return features -> {
      svm_node[] point = nodes(features, 0, features.length);
      double sum = 0;
      for (svm_model model : models) {
        svm.svm_predict_values(model, point, decision);
        sum += decision[0];
      }
      return Lanes.logistic(sum);
    };
  }

  private static svm_node[] nodes(float[] features, int from, int width) {
    svm_node[] nodes = new svm_node[width];
    for (int i = 0; i < width; i++) {
      nodes[i] = new svm_node();
      nodes[i].index = i + 1;
      nodes[i].value = Float.isNaN(features[from + i]) ? 0 : features[from + i];
    }
    return nodes;
  }
}
