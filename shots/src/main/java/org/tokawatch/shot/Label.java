package org.tokawatch.shot;

import java.util.stream.DoubleStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;

/**
 * How a shot ended.
 *
 * @param time the onset of the disruption in seconds; NaN unless it is disruptive
 * @param cause empty when it is not known
 * @param intentional whether the disruption was provoked; such shots are left out by default
 * @param mitigationTime when mitigation was triggered; NaN if it was not
 * @param source who or what made the label; empty when there is no label at all
 * @param campaign the run of experiments that the shot belongs to; empty when it is not known
 */
public record Label(
    Kind kind,
    double time,
    String cause,
    boolean intentional,
    double mitigationTime,
    String source,
    String campaign) {
  public Label(
      Kind kind,
      double time,
      String cause,
      boolean intentional,
      double mitigationTime,
      String source) {
    this(kind, time, cause, intentional, mitigationTime, source, "");
  }

  /** Unknown is not safe: such shots are neither trained on nor scored. */
  public enum Kind {
    DISRUPTIVE,
    SAFE,
    UNKNOWN
  }

  /** The source of labels that came with the data and do not say more. */
  public static final String GIVEN = "given with the data";

  /** A source that says this is a model, and not a person or a rule. */
  public static final String MODEL_MADE = "model-labelled";

  private static final String STATES = "states: ";

  /** The label of a shot in data that has none. */
  public static final Label NONE = unknown("");

  public Label {
    if ((kind == Kind.DISRUPTIVE) != Double.isFinite(time)) {
      throw new BadInputException(
          "A disruptive shot needs a disruption time, and no other may have one.");
    }
  }

  public static Label disruptive(double time, String cause, String source) {
    return new Label(Kind.DISRUPTIVE, time, cause, false, Double.NaN, source);
  }

  public static Label safe(String source) {
    return new Label(Kind.SAFE, Double.NaN, "", false, Double.NaN, source);
  }

  public static Label unknown(String source) {
    return new Label(Kind.UNKNOWN, Double.NaN, "", false, Double.NaN, source);
  }

  /** A trigger that came only with the disruption does not count. */
  public boolean mitigated() {
    return !Double.isNaN(mitigationTime) && !(mitigationTime >= time);
  }

  /** Whether it disrupted of itself. */
  public boolean isDisruptive() {
    return kind == Kind.DISRUPTIVE && !mitigated();
  }

  /** Whether it came to a safe end of itself. */
  public boolean isSafe() {
    return kind == Kind.SAFE && !mitigated();
  }

  /** Whether it can be trained on and scored. */
  public boolean known() {
    return kind != Kind.UNKNOWN || mitigated();
  }

  /** The time after which the shot says nothing about a predictor; infinite in a safe shot. */
  public double end() {
    if (mitigated()) {
      return mitigationTime;
    }
    return kind == Kind.DISRUPTIVE ? time : Double.POSITIVE_INFINITY;
  }

  /** This label, as if the disruption had not been provoked. */
  public Label unprovoked() {
    return new Label(kind, time, cause, false, mitigationTime, source, campaign);
  }

  /** This label, with the marks of an older one that it has none of itself. */
  public Label keepingMarksOf(Label older) {
    Label kept =
        new Label(
            kind,
            time,
            cause.isEmpty() && kind == Kind.DISRUPTIVE ? older.cause : cause,
            intentional || older.intentional,
            Double.isNaN(mitigationTime) ? older.mitigationTime : mitigationTime,
            source,
            campaign.isEmpty() ? older.campaign : campaign);
    return statesSource().equals(GIVEN) && !older.statesSource().equals(GIVEN)
        ? kept.withStatesBy(older.statesSource())
        : kept;
  }

  /** Whether a model gave the shot its states. */
  public boolean modelMade() {
    return statesSource().contains(MODEL_MADE);
  }

  /** This label, with its source saying who or what gave the shot its states. */
  public Label withStatesBy(String maker) {
    String others =
        source.contains(STATES)
            ? source.substring(0, source.indexOf(STATES))
            : source.isEmpty() ? "" : source + "; ";
    return new Label(
        kind, time, cause, intentional, mitigationTime, others + STATES + maker, campaign);
  }

  /** Who or what judged how the shot ended. */
  public String outcomeSource() {
    return source.contains(STATES)
        ? source.substring(0, source.indexOf(STATES)).replaceFirst("; $", "")
        : source;
  }

  /** Who or what gave the shot its states. */
  public String statesSource() {
    return source.contains(STATES)
        ? source.substring(source.indexOf(STATES) + STATES.length())
        : source.contains(MODEL_MADE) ? source : GIVEN;
  }

  /**
   * Refuses an end that cannot belong to a record of these times. A record may stop a little before
   * its disruption, but not long before; and an end just after zero that fits once it is a thousand
   * times later is in another unit.
   *
   * @param place names the file and the shot
   */
  public void requireWithin(double first, double last, String place) {
    double end = end();
    boolean shrunk =
        first > -last
            && DoubleStream.of(1e3, 1e6, 1e9)
                .anyMatch(factor -> end * factor > last / 20 && end * factor < 1.1 * last);
    if (Double.isFinite(end)
        && last > first
        && (end <= first || shrunk || end > last + 10 * Math.max(last - first, last))) {
      throw new BadInputException(
          "%s is labelled at %s, but its record runs from %s to %s. Leave the time empty if nothing happened; otherwise state its unit, as in 't_disrupt [ms]' or 't_disrupt [s]', or under [units] in a data set file."
              .formatted(
                  place, Durations.format(end), Durations.format(first), Durations.format(last)));
    }
  }
}
