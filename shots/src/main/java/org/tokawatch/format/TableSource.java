package org.tokawatch.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Background;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/** The shots in some tables, each read once. A shot may be spread over several of them. */
public final class TableSource implements ShotSource {
  private static final double LONGEST_USUAL_SHOT = 100;

  private final String name;
  private final RowStore store;
  private final Map<ShotId, List<ShotPart>> parts = new HashMap<>();
  private final Map<ShotId, Label> labels = new HashMap<>();
  private final Map<String, String> units = new LinkedHashMap<>();
  private final ReadingRules rules;
  private final Set<String> passedOver = new TreeSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<ShotId> repeatingTimes = new TreeSet<>();
  private final DoubleStream.Builder unstatedSpans = DoubleStream.builder();
  private boolean hasStates;

  /** Keeps up to an eighth of the heap in memory. */
  public TableSource(String name, ReadingRules rules) {
    this(name, rules, Math.min(1L << 27, Runtime.getRuntime().maxMemory() / 8));
  }

  TableSource(String name, ReadingRules rules, long memoryBudget) {
    this.name = name;
    this.rules = rules;
    store = new RowStore(memoryBudget);
  }

  /** Whether a table that is found in a folder is read: labels and our own predictions are not. */
  public static boolean holdsShots(Path file, ReadingRules rules) {
    if (LabelFile.isOne(file) || StateLabelFile.isOne(file)) {
      return false;
    }
    try (TableReader table = TableReader.open(file, Heading.TIME, rules)) {
      return !new TableParser(file.toString(), table, rules).holdsPredictions();
    }
  }

  public ReadingRules rules() {
    return rules;
  }

  /** Notes the names of things that are not read. */
  public void passOver(Collection<String> names) {
    passedOver.addAll(names);
  }

  public void note(String note) {
    notes.add(note);
  }

  /** Reads a table, and closes it. The named shot is the table's, if it has no column of shots. */
  public void add(String place, TableReader table, Optional<Long> named) {
    TableParser.Parsed parsed;
    try (table) {
      parsed = new TableParser(place, table, rules).parse(store, named);
    }
    hasStates |= parsed.hasStates();
    passedOver.addAll(parsed.textColumns());
    parsed
        .units()
        .forEach(
            (signal, unit) -> {
              String earlier = units.putIfAbsent(signal, unit);
              if (earlier != null && !earlier.equals(unit)) {
                throw new BadInputException(
                    "%s: %s is in '%s', but in '%s' in an earlier file. State one unit in all, or under [units] in a data set file."
                        .formatted(place, signal, unit, earlier));
              }
            });
    if (units.size() > TableReader.MOST_COLUMNS) {
      throw new BadInputException(
          "%s has more than %d signals, the limit. Keep those that you need."
              .formatted(name, TableReader.MOST_COLUMNS));
    }
    new TreeMap<>(parsed.parts())
        .forEach(
            (id, part) -> {
              try {
                ShotPart.Summary summary = part.finish();
                labels.merge(id, summary.label(), TableSource::agreed);
                if (summary.repeatsTimes()) {
                  repeatingTimes.add(id);
                }
                if (!parsed.timeUnitStated()) {
                  unstatedSpans.add(summary.span());
                }
              } catch (BadInputException e) {
                throw e.at(place + ", shot " + id);
              }
              parts.computeIfAbsent(id, _ -> new ArrayList<>()).add(part);
            });
  }

  /**
   * Ends the adding. It gives the complaint, if times with no stated unit make no sense as seconds.
   */
  public Optional<String> doubtAboutTime() {
    return Optional.of(Quantiles.of(unstatedSpans.build().toArray()).median())
        .filter(span -> span > LONGEST_USUAL_SHOT)
        .map(
            span ->
                "%s: time has no stated unit, and as seconds the shots would last %s s. State it in the header, as in 'time [ms]' or 'time [s]'; or in a data set file, with the line time = \"ms\" under [units]."
                    .formatted(name, Text.number(span, 3)));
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
                      (a, b) -> join(a, b, part.place() + ", shot " + id + ", " + signal)));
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
  public Background background() {
    Stream<String> unread =
        passedOver.isEmpty()
            ? Stream.empty()
            : Stream.of(
                "Passed over, as they are text, or have no clock or too many channels: "
                    + Text.some(passedOver)
                    + ".");
    return new Background(
        Stream.concat(notes.stream(), unread).toList(), repeatingTimes, Availability.UNDECLARED);
  }
}
