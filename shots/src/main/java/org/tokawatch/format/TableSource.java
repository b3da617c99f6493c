package org.tokawatch.format;

import java.nio.FloatBuffer;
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
import java.util.function.Predicate;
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

  /** Whether a table that is found in a folder holds labels or our own predictions. */
  public static boolean isLabelsOrOurs(Path file, ReadingRules rules) {
    return StateLabelFile.isOne(file)
        || (hasSamples(file, rules) ? holdsPredictions(file, rules) : LabelFile.isOne(file));
  }

  private static boolean holdsPredictions(Path file, ReadingRules rules) {
    try (TableReader table = TableReader.open(file, Heading.TIME, rules)) {
      return new TableParser(file.toString(), table, rules).holdsPredictions();
    }
  }

  /** Whether a table has a time column and, if it is text, a row. */
  public static boolean hasSamples(Path file, ReadingRules rules) {
    Predicate<String> isTime = rules.naming(Heading.TIME);
    return !LabelFile.opening(file).isEmpty()
        && TableReader.find(file, isTime)
            .map(
                found -> {
                  try (TableReader table = found) {
                    return table.headers().stream().anyMatch(isTime)
                        && (!(table instanceof CsvTableReader) || table.next());
                  }
                })
            .orElse(false);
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
    add(place, table, named, rules);
  }

  /** The same, by rules that know of the signals beside the table. */
  public void add(String place, TableReader table, Optional<Long> named, ReadingRules local) {
    TableParser.Parsed parsed;
    try (table) {
      parsed = new TableParser(place, table, local).parse(store, named);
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

  /** Refuses a label that lies far outside its shot's record, over all its tables. */
  public void requireLabelsWithinRecords() {
    new TreeMap<>(parts)
        .forEach(
            (id, own) ->
                Objects.requireNonNull(labels.get(id))
                    .requireWithin(
                        own.stream().mapToDouble(ShotPart::first).min().orElseThrow(),
                        own.stream().mapToDouble(ShotPart::last).max().orElseThrow(),
                        own.getFirst().place() + ": shot " + id));
  }

  /** Where only the disruptive shots have a label, the rest were probably meant to be safe. */
  private Stream<String> omittedLabels() {
    List<ShotId> silent =
        labels.entrySet().stream()
            .filter(shot -> !shot.getValue().known() && shot.getValue().source().isEmpty())
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    return silent.isEmpty()
            || labels.values().stream().anyMatch(Label::isSafe)
            || labels.values().stream().noneMatch(Label::isDisruptive)
        ? Stream.empty()
        : Stream.of(
            "The data has no t_disrupt at all for %s (%s), which means unknown and not safe. Give each safe shot a t_disrupt of NaN or -1, or label the shots with --labels."
                .formatted(Text.count(silent.size(), "shot"), Text.some(silent)));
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
    Map<String, List<Piece>> pieces = new LinkedHashMap<>();
    List<States> states = new ArrayList<>();
    for (ShotPart part : Objects.requireNonNull(parts.get(id))) {
      Shot loaded = part.load(id, label);
      loaded
          .signals()
          .forEach(
              (signal, values) ->
                  pieces
                      .computeIfAbsent(signal, _ -> new ArrayList<>())
                      .add(new Piece(part.place(), values)));
      if (loaded.states().times().length > 0) {
        states.add(loaded.states());
      }
    }
    pieces.keySet().retainAll(units.keySet());
    Map<String, Signal> signals = new LinkedHashMap<>();
    pieces.forEach((signal, own) -> signals.put(signal, join(own, id, signal)));
    return new Shot(id, label, signals, join(states));
  }

  /** What one table has of a signal. */
  private record Piece(String place, Signal signal) {}

  private static Signal join(List<Piece> pieces, ShotId id, String name) {
    if (pieces.size() == 1) {
      return pieces.getFirst().signal;
    }
    FloatBuffer values =
        FloatBuffer.allocate(pieces.stream().mapToInt(piece -> piece.signal.size()).sum());
    pieces.forEach(piece -> values.put(piece.signal.values()));
    Signal means = order(pieces.stream().map(piece -> piece.signal.times())).signal(values.array());
    for (Piece piece : pieces.reversed()) {
      for (int i = 0; i < piece.signal.size(); i++) {
        double time = piece.signal.times()[i];
        float value = piece.signal.values()[i];
        int same = Arrays.binarySearch(means.times(), time);
        if (same >= 0 && Math.abs(means.values()[same] - value) > 5e-6 * Math.abs(value)) {
          throw new BadInputException(
              "%s, shot %s, %s: an earlier file has another value at %s. If they are different shots, add a 'machine' column."
                  .formatted(piece.place, id, name, Durations.format(time)));
        }
      }
    }
    return means;
  }

  private static States join(List<States> pieces) {
    if (pieces.size() < 2) {
      return pieces.isEmpty() ? States.NONE : pieces.getFirst();
    }
    List<String> names = pieces.stream().flatMap(piece -> piece.names().stream()).toList();
    return order(pieces.stream().map(States::times)).states(names::get);
  }

  private static TimeOrder order(Stream<double[]> times) {
    return new TimeOrder(times.flatMapToDouble(Arrays::stream).toArray());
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
        Stream.of(notes.stream(), omittedLabels(), unread).flatMap(each -> each).toList(),
        repeatingTimes,
        Availability.UNDECLARED,
        Set.of());
  }
}
