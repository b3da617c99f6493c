package org.tokawatch.predictor;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Text;

/**
 * How a predictor was made, and what is known of its skill.
 *
 * @param family the model's name on the command line
 * @param settings the model's settings, as {@code --set} takes them
 * @param goal what it was trained to do
 * @param data the shots that it was trained on
 * @param notes choices made in training that its users should know of
 * @param baselines simple predictors fitted on the same shots, which it is scored beside
 * @param heldOut how a twin did that was fitted without some of the shots
 */
public record Provenance(
    String family,
    Map<String, String> settings,
    long seed,
    Goal goal,
    Data data,
    List<String> notes,
    List<Predictor> baselines,
    Optional<HeldOut> heldOut) {

  /**
   * The aim of the alarms.
   *
   * @param windowDerived whether the window came from the shots' length, not from the user
   * @param falseAlarms the share of safe shots that may raise an alarm
   */
  public record Goal(WarningWindow window, boolean windowDerived, double falseAlarms) {}

  /**
   * The training shots.
   *
   * @param labels who or what labelled them
   * @param shots those, and any that a new threshold was later set on
   */
  public record Data(
      String name,
      boolean simulated,
      String labels,
      Availability availability,
      List<Fingerprint> shots) {
    /** Without the shots that only set a new threshold. */
    public List<Fingerprint> trainedOn() {
      return shots.stream().filter(shot -> !shot.calibration()).toList();
    }

    /** As in "600 simulated shots". */
    public String counted() {
      return Text.shots(trainedOn().size(), simulated);
    }
  }

  public Provenance {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    notes = List.copyOf(notes);
    baselines = List.copyOf(baselines);
  }

  public Provenance withEvidence(List<Predictor> baselines, Optional<HeldOut> heldOut) {
    return new Provenance(family, settings, seed, goal, data, notes, baselines, heldOut);
  }

  public Provenance withShots(List<Fingerprint> shots) {
    return new Provenance(
        family,
        settings,
        seed,
        goal,
        new Data(data.name, data.simulated, data.labels, data.availability, shots),
        notes,
        baselines,
        heldOut);
  }

  public Provenance noting(String note) {
    return new Provenance(
        family,
        settings,
        seed,
        goal,
        data,
        Stream.concat(notes.stream(), Stream.of(note)).toList(),
        baselines,
        heldOut);
  }
}
