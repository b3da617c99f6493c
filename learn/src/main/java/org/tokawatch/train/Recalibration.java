package org.tokawatch.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.evaluation.Drift;
import org.tokawatch.evaluation.Fingerprints;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.feature.Sampling;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.work.Workers;

/**
 * A predictor with a new threshold, which is chosen on later shots by the rule of training. The
 * model stays as it was.
 *
 * @param before what the old threshold does on those shots
 * @param after what the new one does on them, which is no test, as it was chosen there
 * @param notes what a reader needs to know of the choice
 */
public record Recalibration(
    Predictor predictor, Scorecard before, Scorecard after, List<String> notes) {

  /**
   * Shots that the predictor was trained on are left out. Those of an earlier calibration count.
   */
  public static Recalibration of(Predictor old, Shots given, double falseAlarms, Workers workers) {
    BadInputException.requireRange("The false-alarm budget", falseAlarms, 1e-6, 1);
    Provenance origin = old.provenance();
    Shots usable = given.usable().delayedAsIn(origin.data().availability());
    Compatibility.check(old, usable);
    Sampling sampling = old.plan().sampling();
    Fingerprints.Unseen unseen =
        Fingerprints.unseen(sampling, origin.data().trainedOn(), usable, workers);
    Shots shots = unseen.shots();
    List<String> notes = new ArrayList<>(unseen.notes());
    int trainedOn = usable.size() - shots.size();
    if (trainedOn > 0) {
      notes.add(
          "Left out: " + Text.count(trainedOn, "shot") + " that the predictor was trained on.");
    }
    Drift.of(old, shots, workers).stream()
        .flatMap(drift -> drift.inputs().stream())
        .filter(Drift.Movement::lost)
        .forEach(
            input ->
                notes.add(
                    "%s is absent from %s of the latest %s, so the new threshold is for a predictor that mostly lacks it."
                        .formatted(
                            input.signal(),
                            Text.percent(input.absent().value()),
                            Text.count(input.shots(), "shot"))));
    WarningWindow window = origin.goal().window();
    Scorecard before = Scorecard.of(List.of(Scorer.of(old)), shots, window, workers).getFirst();
    Sweep sweep = before.sweep();
    requireSafeShots(sweep.safeShots(), falseAlarms, given, trainedOn);

    Predictor moved = withThresholdFor(old, sweep, falseAlarms);
    Scorecard after = Scorecard.of(List.of(Scorer.of(moved)), shots, window, workers).getFirst();
    if (sweep.disruptions() == 0) {
      notes.add("None of these shots disrupts, so what the new threshold misses is not known.");
    } else if (after.onTime().high() < before.onTime().low() || after.onTime().count() == 0) {
      notes.add(
          "Within this budget it warns in time of %s of the disruptions. A threshold cannot make up for what the model has not learned: consider training again."
              .formatted(Text.percent(after.onTime().value())));
    }
    Provenance provenance =
        new Provenance(
            origin.family(),
            origin.settings(),
            origin.seed(),
            new Provenance.Goal(window, origin.goal().windowDerived(), falseAlarms),
            origin.data(),
            ThresholdNotes.recalibrated(moved, shots, sweep.safeShots(), falseAlarms),
            origin.baselines().stream()
                .map(baseline -> baseline(baseline, shots, falseAlarms, workers))
                .toList(),
            Optional.empty());
    List<Fingerprint> prints =
        Stream.concat(
                origin.data().shots().stream(),
                Fingerprints.of(sampling, shots, workers).stream().map(Fingerprint::ofCalibration))
            .distinct()
            .toList();
    return new Recalibration(moved.with(provenance.withShots(prints)), before, after, notes);
  }

  private static void requireSafeShots(int safe, double falseAlarms, Shots given, int trainedOn) {
    int needed = Sweep.safeShotsFor(falseAlarms, 1);
    if (safe < Math.max(1, needed)) {
      throw new BadInputException(
          "%s: the shots to calibrate on include %s with a plasma%s, and a false-alarm budget of %s%% takes %d. Give more shots (or a larger --latest), or raise --false-alarms."
              .formatted(
                  given.name(),
                  Text.count(safe, "safe shot"),
                  trainedOn == 0
                      ? ""
                      : ", leaving out "
                          + Text.count(trainedOn, "shot")
                          + " that the predictor was trained on",
                  Text.number(100 * falseAlarms),
                  Math.max(1, needed)));
    }
  }

  private static Predictor withThresholdFor(Predictor predictor, Sweep sweep, double falseAlarms) {
    float threshold = Calibration.choose(sweep, sweep, falseAlarms, Points.ON_TIME);
    return predictor.with(predictor.alarm().withThreshold(threshold));
  }

  /** A baseline gets the same shots and budget, so that it stays a fair rival. */
  private static Predictor baseline(Predictor rule, Shots shots, double budget, Workers workers) {
    Sweep sweep = Scorer.of(rule).sweep(shots, rule.provenance().goal().window(), workers);
    return sweep.safeShots() == 0 ? rule : withThresholdFor(rule, sweep, budget);
  }
}
