package org.tokawatch.format;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Label;

/**
 * The columns that say more about a shot than when it disrupted, in tables and label files alike.
 */
public final class LabelColumns {
  static final String KIND = "shot_label";
  static final String CAUSE = "cause";
  static final String INTENTIONAL = "intentional";
  static final String MITIGATION = "mitigation_time";
  static final String SOURCE = "label_source";
  static final String CAMPAIGN = "campaign";
  public static final String DISRUPTION_TIME = "t_disrupt";
  public static final List<String> TIME_NAMES =
      List.of(DISRUPTION_TIME, "disruption_time", "t_disruption", "current_quench_time");
  private static final List<String> INTENTIONAL_NAMES =
      List.of(INTENTIONAL, "intentional_disruption", "intentional_disrupt");

  /** Of every column that says one thing of a whole shot's label. */
  public static final List<String> ALL_NAMES =
      Stream.of(TIME_NAMES, INTENTIONAL_NAMES, List.of(KIND, CAUSE, MITIGATION, SOURCE, CAMPAIGN))
          .flatMap(List::stream)
          .toList();

  /** What one row says. Empty and NaN say nothing. */
  public record Marks(
      String kind,
      String cause,
      boolean intentional,
      double mitigationTime,
      String source,
      String campaign) {
    static final Marks NONE = new Marks("", "", false, Double.NaN, "", "");

    /** What two rows of one shot say together. */
    Marks and(Marks other) {
      if (equals(other)) {
        return this;
      }
      if (Math.abs(mitigationTime - other.mitigationTime) > 0) {
        throw disagree(MITIGATION, mitigationTime, other.mitigationTime);
      }
      return new Marks(
          either(KIND, kind, other.kind),
          either(CAUSE, cause, other.cause),
          intentional || other.intentional,
          Double.isNaN(mitigationTime) ? other.mitigationTime : mitigationTime,
          either(SOURCE, source, other.source),
          either(CAMPAIGN, campaign, other.campaign));
    }

    private static String either(String column, String a, String b) {
      if (!a.isEmpty() && !b.isEmpty() && !a.equals(b)) {
        throw disagree(column, a, b);
      }
      return a.isEmpty() ? b : a;
    }

    private static BadInputException disagree(String column, Object a, Object b) {
      return new BadInputException(
          "'%s' is both '%s' and '%s' in one shot. Give each shot one value."
              .formatted(column, a, b));
    }

    /**
     * The whole label.
     *
     * @param time of the disruption; NaN for none
     * @param usualSource who labelled the file; empty if it has no column of disruption times
     */
    public Label label(double time, String usualSource) {
      Label.Kind implied =
          usualSource.isEmpty()
              ? Label.Kind.UNKNOWN
              : Double.isNaN(time) ? Label.Kind.SAFE : Label.Kind.DISRUPTIVE;
      Label.Kind stated =
          kind.isEmpty() ? implied : Label.Kind.valueOf(kind.toUpperCase(Locale.ROOT));
      String maker =
          !source.isEmpty()
              ? source
              : usualSource.isEmpty() && !kind.isEmpty() ? Label.GIVEN : usualSource;
      return new Label(
          stated,
          stated == Label.Kind.UNKNOWN ? Double.NaN : time,
          cause,
          intentional,
          mitigationTime,
          maker,
          campaign);
    }
  }

  private final Columns columns;
  private final int kind;
  private final int cause;
  private final int intentional;
  private final int mitigation;
  private final int source;
  private final int campaign;

  public LabelColumns(Columns columns) {
    this.columns = columns;
    kind = columns.claim(KIND);
    cause = columns.claim(CAUSE);
    intentional = columns.claim(INTENTIONAL_NAMES.toArray(String[]::new));
    campaign = columns.claim(CAMPAIGN);
    mitigation = columns.claimTime(MITIGATION);
    source = columns.claim(SOURCE);
  }

  /** The marks in the table's present row. */
  public Marks read() {
    if ((kind & cause & intentional & mitigation & source & campaign) == Columns.ABSENT) {
      return Marks.NONE;
    }
    String word = columns.text(kind).toLowerCase(Locale.ROOT);
    if (!word.isEmpty() && !Set.of("disruptive", "safe", "unknown").contains(word)) {
      throw columns.problem(kind, "is not a label. Write disruptive, safe or unknown");
    }

    return new Marks(
        word,
        columns.text(cause),
        columns.flag(intentional),
        columns.eventTime(mitigation),
        columns.text(source),
        columns.text(campaign));
  }
}
