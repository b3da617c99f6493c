package org.tokawatch.format;

import java.util.List;
import java.util.Optional;
import org.tokawatch.shot.Label;

/**
 * All that a label file says of one shot. What it leaves unsaid stays as the data has it.
 *
 * @param outcome the whole label of how the shot ended, marks included
 * @param reviewed whether a person has checked the shot
 */
public record ShotLabels(
    Optional<Label> outcome, boolean reviewed, String note, List<StateLabelFile.Stay> stays) {
  public static final ShotLabels NONE = new ShotLabels(Optional.empty(), false, "", List.of());

  public ShotLabels {
    stays = List.copyOf(stays);
  }

  public ShotLabels with(Label label) {
    return new ShotLabels(Optional.of(label), reviewed, note, stays);
  }

  public ShotLabels with(List<StateLabelFile.Stay> others) {
    return new ShotLabels(outcome, reviewed, note, others);
  }

  /** The shot's label, given the one that came with its data. */
  public Label over(Label given) {
    return outcome
        .map(
            own ->
                new Label(
                    own.kind(),
                    own.time(),
                    own.cause(),
                    own.intentional(),
                    own.mitigationTime(),
                    own.source(),
                    own.campaign().isEmpty() ? given.campaign() : own.campaign()))
        .orElse(given);
  }
}
