package org.tokawatch.train.forest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tokawatch.alarm.Response;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.model.Model;
import org.tokawatch.train.Examples;
import org.tokawatch.train.Synthetic;
import org.tokawatch.work.Workers;

class ForestTest {
  /** Printed by {@code bench/forest_oracle.py}. */
  private static final double SCIKIT_LEARN_AUC = 0.8476;

  @Test
  void heldOutAucIsThatOfScikitLearn() {
    Model.Runner forest =
        new Forest(200, 1000, 1, 0, 100_000)
            .fit(Synthetic.rows(5000, 1, 0), 0, Workers.all())
            .runner();
    Examples test = Synthetic.rows(5000, 2, 0);
    Map<Boolean, List<Response>> risks =
        IntStream.range(0, test.rows())
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    row -> test.positive()[row],
                    Collectors.mapping(
                        row ->
                            new Response(
                                0, forest.risk(Synthetic.row(test, row)), 1, Double.NaN, false),
                        Collectors.toList())));
    assertThat(new Sweep(risks.get(true), risks.get(false)).auc())
        .isCloseTo(SCIKIT_LEARN_AUC, within(0.01));
  }

  @Test
  void itLearnsFromAValueBeingMissing() {
    Examples rows = Synthetic.rows(600, 1, 18);
    IntStream.range(0, rows.rows()).forEach(row -> rows.positive()[row] = row % 3 == 0);
    Model.Runner forest = new Forest(20, 10, 1, 1, 1000).fit(rows, 0, Workers.all()).runner();
    assertThat(forest.risk(new float[] {Float.NaN, 0, 0, 0, 0, 0})).isEqualTo(1);
    assertThat(forest.risk(new float[] {9, 0, 0, 0, 0, 0})).isZero();
  }
}
