package org.tokawatch.workbench;

import java.util.List;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.Cells;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.States;
import tools.jackson.databind.JsonNode;

/**
 * One shot's labels as the page edits them: those of the label file over those of the data.
 *
 * @param source who or what judged how the shot ended
 */
record Sheet(
    String kind,
    double time,
    String cause,
    boolean intentional,
    double mitigationTime,
    String source,
    boolean reviewed,
    String note,
    List<Interval> intervals) {
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_NOTE = 10_000;

  static Sheet of(ShotLabels own, Label given, List<Interval> intervals) {
    Label label = own.over(given);
    return new Sheet(
        Text.words(label.kind()),
        label.time(),
        label.cause(),
        label.intentional(),
        label.mitigationTime(),
        label.outcomeSource(),
        own.reviewed(),
        own.note(),
        intervals);
  }

  /** Reads what the page sends. Text that the label file could not give back is refused. */
  static Sheet parse(JsonNode json) {
    return new Sheet(
        text(json, "kind", LONGEST_NAME),
        number(json, "time"),
        name(text(json, "cause", LONGEST_NAME)),
        json.path("intentional").asBoolean(false),
        number(json, "mitigation_time"),
        name(text(json, "source", LONGEST_NOTE)),
        json.path("reviewed").asBoolean(false),
        text(json, "note", LONGEST_NOTE),
        json.required("intervals").valueStream().map(Sheet::interval).toList());
  }

  private static Interval interval(JsonNode json) {
    Interval interval =
        new Interval(
            number(json, "from"),
            number(json, "to"),
            className(text(json, "state", LONGEST_NAME)),
            number(json, "confidence"),
            name(text(json, "source", LONGEST_NOTE)),
            json.path("reviewed").asBoolean(false));
    if (!(interval.from() <= interval.to())) {
      throw new BadInputException("An interval needs a start, and an end after it.");
    }
    return interval;
  }

  static String className(String typed) {
    String name = States.name(name(typed.strip()));
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw new BadInputException("A class needs a name of 1 to " + LONGEST_NAME + " characters.");
    }
    return name;
  }

  private static String name(String text) {
    if (!text.isEmpty() && Cells.isMissing(text)) {
      throw new BadInputException(
          "'" + text + "' is read as an empty cell in a table. Choose another name.");
    }
    return text;
  }

  private static String text(JsonNode json, String field, int longest) {
    String text = json.path(field).asString("").replace('\u00a0', ' ').trim();
    if (text.length() > longest) {
      throw new BadInputException(
          "The %s is longer than %d characters, the limit. Shorten it.".formatted(field, longest));
    }
    return text;
  }

  private static double number(JsonNode json, String field) {
    double value = json.path(field).isNumber() ? json.path(field).asDouble() : Double.NaN;
    return Double.isFinite(value) ? value + 0.0 : Double.NaN;
  }

  /** What the label file must say for the shot to have these labels. Training will accept it. */
  ShotLabels toFile(ShotLabels before, Label given, Timeline timeline, String author) {
    Label label =
        new Label(
            Text.choice(kind, Label.Kind.values()),
            time,
            cause,
            intentional,
            mitigationTime,
            source.isEmpty() ? author : source,
            before.outcome().map(Label::campaign).orElse(""));
    if (time == -1 || mitigationTime == -1) {
      throw new BadInputException("A time of exactly -1 s means none. Move it by a sample.");
    }
    boolean asGiven =
        label.campaign().isEmpty()
            && equals(
                of(new ShotLabels(Optional.empty(), reviewed, note, List.of()), given, intervals));
    if (!asGiven) {
      label.requireWithin(timeline.first(), timeline.last(), "The shot");
    }
    return new ShotLabels(
        asGiven ? Optional.empty() : Optional.of(label),
        reviewed,
        note,
        timeline.stays(intervals, before.stays(), author));
  }
}
