package org.tokawatch.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.tokawatch.base.Decimals;
import org.tokawatch.format.TableWriter.Column;
import org.tokawatch.format.TableWriter.Values;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotSource;

/** Writes shots as one table. A column about labels is there only if some shot needs it. */
public final class ShotTable {
  private record Field(Column column, BiFunction<Shot, double[], Values> values) {}

  private final List<Field> fields = new ArrayList<>();

  private ShotTable(ShotSource source) {
    Collection<Label> labels = source.labels().values();
    if (source.labels().keySet().stream().anyMatch(id -> !id.machine().isEmpty())) {
      perShot(Heading.MACHINE, TableWriter.Type.TEXT, shot -> shot.id().machine());
    }
    perShot(Heading.SHOT, TableWriter.Type.WHOLE, shot -> shot.id().number());
    add(Heading.TIME, TableWriter.Type.DOUBLE, (_, times) -> row -> times[row]);
    if (labels.stream().anyMatch(label -> !label.source().isEmpty())) {
      add(
          Heading.TIME_UNTIL_DISRUPT,
          TableWriter.Type.DOUBLE,
          (shot, times) -> row -> Decimals.tidied(shot.label().time() - times[row]));
      if (labels.stream().anyMatch(label -> label.kind() == Label.Kind.UNKNOWN)) {
        perShot(
            LabelColumns.KIND,
            TableWriter.Type.TEXT,
            shot -> shot.label().kind().name().toLowerCase(Locale.ROOT));
      }
    }
    if (labels.stream()
        .anyMatch(label -> !label.source().isEmpty() && !label.source().equals(Label.GIVEN))) {
      perShot(LabelColumns.SOURCE, TableWriter.Type.TEXT, shot -> shot.label().source());
    }
    if (labels.stream().anyMatch(label -> !label.cause().isEmpty())) {
      perShot(LabelColumns.CAUSE, TableWriter.Type.TEXT, shot -> shot.label().cause());
    }
    if (labels.stream().anyMatch(label -> !label.campaign().isEmpty())) {
      perShot(LabelColumns.CAMPAIGN, TableWriter.Type.TEXT, shot -> shot.label().campaign());
    }
    if (labels.stream().anyMatch(Label::intentional)) {
      perShot(
          LabelColumns.INTENTIONAL,
          TableWriter.Type.WHOLE,
          shot -> shot.label().intentional() ? 1L : 0L);
    }
    if (labels.stream().anyMatch(label -> !Double.isNaN(label.mitigationTime()))) {
      perShot(
          LabelColumns.MITIGATION, TableWriter.Type.DOUBLE, shot -> shot.label().mitigationTime());
    }
    if (source.hasStates()) {
      add(
          Heading.STATE,
          TableWriter.Type.TEXT,
          (shot, times) ->
              row -> {
                int index = Arrays.binarySearch(shot.states().times(), times[row]);
                return index < 0 ? "" : shot.states().names().get(index);
              });
    }
  }

  private void add(
      String header, TableWriter.Type type, BiFunction<Shot, double[], Values> values) {
    fields.add(new Field(new Column(header, type), values));
  }

  private void perShot(String header, TableWriter.Type type, Function<Shot, Object> value) {
    add(
        header,
        type,
        (shot, _) -> {
          Object same = value.apply(shot);
          return _ -> same;
        });
  }

  /** Writes the source's shots, which the iterator loads in order. */
  public static void write(ShotSource source, Iterator<Shot> shots, Path file) {
    List<Field> fields = new ShotTable(source).fields;
    List<String> signals = List.copyOf(source.units().keySet());
    List<Column> columns = new ArrayList<>(fields.stream().map(Field::column).toList());
    source
        .units()
        .forEach(
            (name, unit) ->
                columns.add(new Column(Heading.format(name, unit), TableWriter.Type.FLOAT)));
    TableWriter.write(
        file,
        columns,
        writer -> {
          while (shots.hasNext()) {
            Shot shot = shots.next();
            Shot.Rows rows = shot.rows(signals);
            List<Values> values = new ArrayList<>();
            fields.forEach(field -> values.add(field.values.apply(shot, rows.times())));
            for (float[] column : rows.columns()) {
              values.add(row -> column[row]);
            }
            writer.add(rows.times().length, values);
          }
        });
  }
}
