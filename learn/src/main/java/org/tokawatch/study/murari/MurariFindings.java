package org.tokawatch.study.murari;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;
import org.tokawatch.boundary.BoundaryFindings;
import org.tokawatch.boundary.SignalRows;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;

/**
 * What {@link MurariStudy} found.
 *
 * @param floor amperes; ticks below it are left out
 * @param plane the locked mode against li or, without those, the best two signals
 * @param thresholds the model of the plane at each probability, on the test shots
 * @param surface absent if the data has too few signals
 * @param scaling the multi-machine power law; absent without a locked mode
 * @param laws the power law, and the surface's equation and model, each at its own boundary
 */
public record MurariFindings(
    double floor,
    int disruptions,
    int safeShots,
    BoundaryFindings plane,
    List<Row> thresholds,
    Optional<BoundaryFindings> surface,
    Optional<BoundaryFindings.Formula> scaling,
    List<Row> laws,
    @JsonIgnore List<SignalRows> classicPlots) {
  /**
   * The paper's columns. The warning times are those of all the disruptions that had an alarm, in
   * seconds.
   */
  public record Row(
      String name,
      Rate success,
      Rate tardy,
      Rate early,
      Rate missed,
      Rate falseAlarms,
      double meanWarning,
      double warningSpread) {
    static Row of(String name, Scorecard card) {
      return new Row(
          name,
          card.onTime(),
          card.rate(Outcome.TARDY),
          card.rate(Outcome.PREMATURE),
          card.rate(Outcome.MISSED),
          card.falseAlarms(),
          card.warnings().mean(),
          card.warnings().deviation());
    }
  }
}
