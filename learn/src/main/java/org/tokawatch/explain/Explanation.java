package org.tokawatch.explain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;

/**
 * Which signals moved a model, in some shots.
 *
 * @param baseline the output in a quiet plasma, which with the attributions of a tick sums to its
 *     output; NaN for occlusion, whose attributions do not add up
 */
public record Explanation(
    Stored stored, Method method, double baseline, List<ExplainedShot> shots) {
  /** How the attributions were made, and what they are in. */
  public enum Method {
    SHAP_OF_LOG_ODDS("SHAP", "log-odds"),
    SHAP_OF_RISK("SHAP", "risk"),
    OCCLUSION("occlusion", "log-odds");

    private final String title;
    private final String unit;

    Method(String title, String unit) {
      this.title = title;
      this.unit = unit;
    }

    public String title() {
      return title;
    }

    public String unit() {
      return unit;
    }
  }

  /**
   * How much a signal matters overall.
   *
   * @param share of the {@link ExplainedShot#meanSizes} of all signals and shots
   * @param firstInAlarms the alarms that it did most to raise
   */
  public record Rank(String signal, double share, int firstInAlarms) {}

  /** Every input, the weightiest first. */
  public List<Rank> ranking() {
    List<String> signals = stored.plan().sampling().names();
    double total = shots.stream().flatMapToDouble(shot -> Arrays.stream(shot.meanSizes())).sum();
    List<String> leaders = shots.stream().flatMap(shot -> shot.leader().stream()).toList();
    return IntStream.range(0, signals.size())
        .mapToObj(
            input ->
                new Rank(
                    signals.get(input),
                    total > 0
                        ? shots.stream().mapToDouble(shot -> shot.meanSizes()[input]).sum() / total
                        : 0,
                    Collections.frequency(leaders, signals.get(input))))
        .sorted(Comparator.comparingDouble(Rank::share).reversed())
        .toList();
  }

  public List<ExplainedShot> alarms() {
    return shots.stream().filter(ExplainedShot::alarmed).toList();
  }

  public boolean simulated() {
    return shots.stream().anyMatch(shot -> shot.id().simulated());
  }

  /** Writes a table with a row for each explained tick, and a column for each signal. */
  public void write(Path file) {
    record Field(
        String header, TableWriter.Type type, Function<ExplainedShot, TableWriter.Values> cells) {}
    List<Field> fields = new ArrayList<>();
    fields.add(new Field(Heading.SHOT, TableWriter.Type.WHOLE, shot -> _ -> shot.id().number()));
    fields.add(
        new Field(
            Heading.TIME,
            TableWriter.Type.DOUBLE,
            shot -> row -> shot.attributions().times()[row]));
    fields.add(
        stored instanceof Classifier classifier
            ? new Field(
                "explained_state",
                TableWriter.Type.TEXT,
                shot -> row -> classifier.rule().classes().get(shot.attributions().classes()[row]))
            : new Field(
                "alarm",
                TableWriter.Type.WHOLE,
                shot -> row -> shot.attributions().times()[row] >= shot.alarm() ? 1L : 0L));
    fields.add(
        new Field(
            "output", TableWriter.Type.DOUBLE, shot -> row -> shot.attributions().outputs()[row]));
    fields.add(new Field("baseline", TableWriter.Type.DOUBLE, _ -> _ -> baseline));
    List<String> signals = stored.plan().sampling().names();
    for (int input : IntStream.range(0, signals.size()).toArray()) {
      fields.add(
          new Field(
              "by_" + signals.get(input),
              TableWriter.Type.DOUBLE,
              shot -> row -> shot.attributions().values()[row][input]));
    }
    if (shots.stream().anyMatch(shot -> !shot.id().machine().isEmpty())) {
      fields.add(
          new Field(Heading.MACHINE, TableWriter.Type.TEXT, shot -> _ -> shot.id().machine()));
    }
    TableWriter.write(
        file,
        fields.stream().map(field -> new TableWriter.Column(field.header, field.type)).toList(),
        writer ->
            shots.forEach(
                shot ->
                    writer.add(
                        shot.attributions().times().length,
                        fields.stream().map(field -> field.cells.apply(shot)).toList())));
  }

  /** Whether a predictor is explained, and not a classifier of states. */
  public boolean raisesAlarms() {
    return stored instanceof Predictor;
  }
}
