package org.tokawatch.train.svm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.train.Examples;
import org.tokawatch.train.Synthetic;
import org.tokawatch.work.Workers;

class SvmTest {
  @ParameterizedTest
  @CsvSource({"60, 1, 0.5", "2000, 0.33, 0.1", "1500, 10, 0.3"})
  void decisionValuesMatchLibsvm(int rows, double cost, double gamma) {
    Examples train = Synthetic.rows(rows, 1, 0);
    svm_model theirs = libsvm(train, cost, gamma);
    RbfSvm.Decider ours = new Svm(cost, gamma, 0, 10_000).fit(train, Workers.all()).runner();
    Examples test = Synthetic.rows(300, 2, 0);
    double[] decision = new double[1];
    for (int row = 0; row < test.rows(); row++) {
      svm.svm_predict_values(theirs, nodes(test, row), decision);
      assertThat(ours.decision(Synthetic.row(test, row), 0))
          .isCloseTo(theirs.label[0] * decision[0], within(3e-3));
    }
  }

  @Test
  void plattScalingRecoversAKnownSigmoid() {
    SplittableRandom random = new SplittableRandom(1);
    double[] decisions = random.doubles(50_000, -3, 3).toArray();
    boolean[] positive = new boolean[decisions.length];
    IntStream.range(0, positive.length)
        .forEach(i -> positive[i] = random.nextDouble() < 1 / (1 + Math.exp(1 - 2 * decisions[i])));
    Platt fitted = Platt.fit(decisions, positive);
    assertThat(fitted.slope()).isCloseTo(2, within(0.06));
    assertThat(fitted.intercept()).isCloseTo(-1, within(0.06));
  }

  private static svm_model libsvm(Examples examples, double cost, double gamma) {
    svm_problem problem = new svm_problem();
    problem.l = examples.rows();
    problem.x =
        IntStream.range(0, problem.l)
            .mapToObj(row -> nodes(examples, row))
            .toArray(svm_node[][]::new);
    problem.y =
        IntStream.range(0, problem.l)
            .mapToDouble(row -> examples.positive()[row] ? 1 : -1)
            .toArray();
    svm_parameter parameter = new svm_parameter();
    parameter.kernel_type = svm_parameter.RBF;
    parameter.C = cost;
    parameter.gamma = gamma;
    parameter.eps = 1e-5;
    parameter.cache_size = 50;
    svm.svm_set_print_string_function(_ -> {});
    return svm.svm_train(problem, parameter);
  }

  private static svm_node[] nodes(Examples examples, int row) {
    return IntStream.range(0, examples.width())
        .mapToObj(
            i -> {
              svm_node node = new svm_node();
              node.index = i + 1;
              node.value = examples.features()[row * examples.width() + i];
              return node;
            })
        .toArray(svm_node[]::new);
  }
}
