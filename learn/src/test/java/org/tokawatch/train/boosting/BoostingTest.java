package org.tokawatch.train.boosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.ml.lightgbm.PredictionType;
import io.github.metarank.lightgbm4j.LGBMBooster;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tokawatch.model.Model;
import org.tokawatch.train.Examples;
import org.tokawatch.train.Synthetic;
import org.tokawatch.work.Workers;

class BoostingTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 7})
  void convertedTreesMatchLightGbmWhetherOrNotTrainingSawMissingValues(int missingEvery)
      throws Exception {
    String text =
        Boosting.defaults().fitAsText(Synthetic.rows(3000, 1, missingEvery), 0, Workers.all());
    Examples test = Synthetic.rows(2000, 2, 5);
    Model.Runner ours = LightGbmText.convert(text, test.width()).runner();
    try (LGBMBooster library = LGBMBooster.loadModelFromString(text)) {
      double[] theirs =
          library.predictForMat(
              test.features(),
              test.rows(),
              test.width(),
              true,
              PredictionType.C_API_PREDICT_NORMAL);
      for (int row = 0; row < test.rows(); row++) {
        assertThat((double) ours.risk(Synthetic.row(test, row)))
            .isCloseTo(theirs[row], within(1e-6));
      }
    }
  }
}
