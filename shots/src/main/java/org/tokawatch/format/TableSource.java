package org.tokawatch.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/** The shots in some tables, each read once. A shot may be spread over several of them. */
public final class TableSource implements ShotSource {
  private final String name;
  private final RowStore store;
  private final Map<ShotId, List<ShotPart>> parts = new HashMap<>();
  private final Map<ShotId, Label> labels = new HashMap<>();
  private final Map<String, String> units = new LinkedHashMap<>();
  private final Set<String> textColumns = new TreeSet<>();
  private boolean hasStates;

  /** Reads files, and the tables in folders, keeping up to an eighth of the heap in memory. */
  public static TableSource read(List<Path> paths) {
    return new TableSource(paths, Math.min(1L << 27, Runtime.getRuntime().maxMemory() / 8));
  }

  TableSource(List<Path> paths, long memoryBudget) {
    name = Text.some(paths);
    store = new RowStore(memoryBudget);
    for (Path path : paths) {
      for (Path file : tablesIn(path)) {
        if (file.equals(path) || holdsShots(file)) {
          try (TableReader table = TableReader.open(file, Heading.TIME)) {
            add(file, new TableParser(file, table).parse(store));
          }
        }
      }
    }
    if (parts.isEmpty()) {
      throw new BadInputException(
          "There are no shots in " + name + ". Give .csv or .parquet tables, or a folder of them.");
    }
  }

  /** Whether a table that is found in a folder is read: labels and our own predictions are not. */
  public static boolean holdsShots(Path file) {
    if (LabelFile.isOne(file) || StateLabelFile.isOne(file)) {
      return false;
    }
    try (TableReader table = TableReader.open(file, Heading.TIME)) {
      return !new TableParser(file, table).holdsPredictions();
    }
  }

  /** The file itself, or the tables in a folder and below it that are not hidden. */
  public static List<Path> tablesIn(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
          .filter(
              entry ->
                  Files.isDirectory(entry)
                      ? !Files.isSymbolicLink(entry)
                      : TableFormat.of(entry).isPresent())
          .sorted()
          .flatMap(entry -> tablesIn(entry).stream())
          .toList();
    } catch (IOException e) {
      throw BadInputException.cannot("read", path, e);
    }
  }

  private void add(Path file, TableParser.Parsed parsed) {
    hasStates |= parsed.hasStates();
    textColumns.addAll(parsed.textColumns());
    parsed
        .units()
        .forEach(
            (signal, unit) -> {
              String earlier = units.putIfAbsent(signal, unit);
              if (earlier != null && !earlier.equals(unit)) {
                throw new BadInputException(
                    "%s: %s is in '%s', but in '%s' in an earlier file. State one unit in all."
                        .formatted(file, signal, unit, earlier));
              }
            });
    new TreeMap<>(parsed.parts())
        .forEach(
            (id, part) -> {
              try {
                labels.merge(id, part.finish(), TableSource::agreed);
              } catch (BadInputException e) {
                throw e.at(file + ", shot " + id);
              }
              parts.computeIfAbsent(id, _ -> new ArrayList<>()).add(part);
            });
  }

  private static Label agreed(Label a, Label b) {
    if (a.known() && b.known() && (a.kind() != b.kind() || Math.abs(a.time() - b.time()) > 1e-4)) {
      throw new BadInputException(
          "an earlier file labels this shot differently. If they are different shots, add a 'machine' column.");
    }
    return a.known() ? a.keepingMarksOf(b) : b.keepingMarksOf(a);
  }

  @Override
  public Shot load(ShotId id) {
    Label label = Objects.requireNonNull(labels.get(id), id::toString);
    Map<String, Signal> signals = new LinkedHashMap<>();
    States states = States.NONE;
    for (ShotPart part : Objects.requireNonNull(parts.get(id))) {
      Shot piece = part.load(id, label);
      piece
          .signals()
          .forEach(
              (signal, values) ->
                  signals.merge(
                      signal,
                      values,
                      (a, b) -> join(a, b, part.file() + ", shot " + id + ", " + signal)));
      states = states.times().length == 0 ? piece.states() : join(states, piece.states());
    }
    signals.keySet().retainAll(units.keySet());
    return new Shot(id, label, signals, states);
  }

  private static Signal join(Signal a, Signal b, String place) {
    for (int i = 0; i < b.size(); i++) {
      int same = Arrays.binarySearch(a.times(), b.times()[i]);
      if (same >= 0
          && Math.abs(a.values()[same] - b.values()[i]) > 1e-5 * Math.abs(b.values()[i])) {
        throw new BadInputException(
            "%s: an earlier file has another value at %s. If they are different shots, add a 'machine' column."
                .formatted(place, Durations.format(b.times()[i])));
      }
    }
    float[] values = Arrays.copyOf(a.values(), a.size() + b.size());
    System.arraycopy(b.values(), 0, values, a.size(), b.size());
    return order(a.times(), b.times()).signal(values);
  }

  private static States join(States a, States b) {
    int first = a.names().size();
    return order(a.times(), b.times())
        .states(row -> row < first ? a.names().get(row) : b.names().get(row - first));
  }

  private static TimeOrder order(double[] a, double[] b) {
    return new TimeOrder(DoubleStream.concat(Arrays.stream(a), Arrays.stream(b)).toArray());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, String> units() {
    return Collections.unmodifiableMap(units);
  }

  @Override
  public Map<ShotId, Label> labels() {
    return Collections.unmodifiableMap(labels);
  }

  @Override
  public boolean hasStates() {
    return hasStates;
  }

  @Override
  public List<String> notes() {
    return textColumns.isEmpty()
        ? List.of()
        : List.of(
            "Columns of text are not signals, and were passed over: "
                + Text.some(textColumns)
                + ".");
  }
}
