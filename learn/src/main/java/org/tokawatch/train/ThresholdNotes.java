package org.tokawatch.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.model.OneFeature;
import org.tokawatch.predictor.HeldOut;
import org.tokawatch.predictor.Predictor;

/** What a predictor's notes say of its threshold. */
final class ThresholdNotes {
  static final String GIVEN = "The threshold was given, so false alarms are not controlled.";

  /**
   * A file stores its notes as plain text, so these are known by their openings. Each note of this
   * class must start with one, and none may be dropped while stored files have it.
   */
  private static final List<String> OUTDATED =
      List.of("The threshold ", "There are no safe shots", "The rule is to ", HeldOut.UNTESTED);

  private ThresholdNotes() {}

  /** Empty unless the model is a threshold on one feature. */
  static Optional<String> rule(Predictor predictor) {
    return predictor.model() instanceof OneFeature
        ? Optional.of("The rule is to " + Rules.describe(predictor) + ".")
        : Optional.empty();
  }

  /** The safe shots set the threshold; they are reserved if the model was not fitted on them. */
  static String chosen(int safeShots, double falseAlarms, boolean reserved, boolean isRule) {
    String shots = Text.count(safeShots, "safe shot");
    String budget = Text.percent(falseAlarms);
    if (safeShots == 0) {
      return "There are no safe shots to set the threshold by, so it maximises the on-time rate, and false alarms are not controlled.";
    }
    if (!reserved) {
      return "The threshold comes from %s scores of %s, so the %s false-alarm budget has no guarantee. That takes %s to train on."
          .formatted(
              isRule ? "the" : "out-of-fold",
              shots,
              budget,
              Text.count(Reserve.fewestSafeShots(falseAlarms), "safe shot"));
    }
    return "The threshold comes from "
        + shots
        + " that the model was not fitted on. "
        + (safeShots >= Sweep.safeShotsFor(falseAlarms, 1)
            ? "It keeps false alarms within "
                + budget
                + " on average over many such choices, while new shots resemble those."
            : "Others that were set aside never had a plasma, so the "
                + budget
                + " false-alarm budget has no guarantee.");
  }

  /** A predictor's notes, without those that its new threshold outdates, and with new ones. */
  static List<String> recalibrated(
      Predictor moved, Shots shots, int safeShots, double falseAlarms) {
    List<String> notes = new ArrayList<>(moved.provenance().notes());
    notes.removeIf(note -> OUTDATED.stream().anyMatch(note::startsWith));
    notes.add(
        "The threshold was calibrated on %s, %d to %d of %s, with %s. It keeps false alarms within %s on average over many such choices, while new shots resemble those."
            .formatted(
                Text.shots(shots.size(), shots.simulated()),
                shots.ids().getFirst().number(),
                shots.ids().getLast().number(),
                Text.withoutFolders(shots.name()),
                Text.count(safeShots, "safe shot"),
                Text.percent(falseAlarms)));
    rule(moved).ifPresent(notes::add);
    return notes;
  }
}
