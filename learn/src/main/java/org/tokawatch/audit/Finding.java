package org.tokawatch.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.tokawatch.base.Text;
import org.tokawatch.shot.ShotId;

/**
 * Something about the data that could mislead.
 *
 * @param signals those that it concerns, if any
 * @param remedy what training does about it, and what the user can
 */
public record Finding(
    Kind kind,
    String evidence,
    List<String> signals,
    @JsonIgnore List<ShotId> affected,
    String remedy) {
  /** They are listed from the most dangerous. */
  public enum Kind {
    LABEL_LEAK,
    SAMPLING_LEAK,
    MISSINGNESS_LEAK,
    DUPLICATE_SHOTS,
    SUSPECT_UNITS,
    CLOCK_SKILL,
    CONFOUNDED,
    LABEL_DISAGREES,
    RECORD_END,
    OUTLIERS,
    DUPLICATE_TIMES,
    CONSTANT_SIGNAL;

    @JsonValue
    @Override
    public String toString() {
      return Text.typed(this);
    }
  }

  /** The numbers of the shots that are affected. */
  @JsonProperty
  public List<Long> shots() {
    return affected.stream().map(ShotId::number).toList();
  }

  @Override
  public String toString() {
    return kind + ": " + evidence + " " + remedy;
  }

  /** As found in shots that are only tested on, where training closes no leak. */
  public Finding inTestShots() {
    boolean leak =
        kind == Kind.LABEL_LEAK || kind == Kind.SAMPLING_LEAK || kind == Kind.MISSINGNESS_LEAK;
    return new Finding(
        kind,
        "(In the test shots.) " + evidence,
        signals,
        affected,
        leak
            ? "Training does not see these shots, so check whether a predictor uses those signals."
            : remedy);
  }
}
