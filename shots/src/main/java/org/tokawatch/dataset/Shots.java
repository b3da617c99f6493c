package org.tokawatch.dataset;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.ShotTable;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Background;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;
import org.tokawatch.shot.Signal;

/**
 * A list of shots, in order of machine and number. It is immutable, and loads one shot at a time.
 */
public final class Shots implements ShotSource {
  private final ShotSource source;
  private final NavigableMap<ShotId, Label> labels;
  private final List<ShotId> ids;
  private final Optional<Origin> origin;

  /**
   * How another process can come by some shots, given their names.
   *
   * @param all everything that the request opened
   * @param delays what was then given to {@link #available}, in order
   */
  public record Origin(ReadRequest request, Shots all, List<Availability> delays) {
    private Origin then(Availability declared) {
      return new Origin(request, all, Stream.concat(delays.stream(), Stream.of(declared)).toList());
    }
  }

  private Shots(ShotSource source, Map<ShotId, Label> labels) {
    this(source, labels, Optional.empty());
  }

  private Shots(ShotSource source, Map<ShotId, Label> labels, Optional<Origin> origin) {
    this.origin = origin;
    this.source = source;
    this.labels = new TreeMap<>(labels);
    ids = List.copyOf(this.labels.keySet());
  }

  /** Reads files and folders in any of the known layouts, or a data set file. */
  public static Shots read(Path... paths) {
    return new ReadRequest(List.of(paths), "", false).open();
  }

  Shots openedBy(ReadRequest request) {
    return new Shots(source, labels, Optional.of(new Origin(request, this, List.of())));
  }

  /** Present for shots that were read from files, and have since only been chosen and delayed. */
  public Optional<Origin> origin() {
    return origin;
  }

  public static Shots from(ShotSource source) {
    return new Shots(source, source.labels());
  }

  /** Shots that are already in memory. Known signals are taken to be in SI units. */
  public static Shots of(String name, Collection<Shot> shots) {
    Map<String, String> units = new TreeMap<>();
    shots.forEach(
        shot ->
            shot.signals().keySet().forEach(signal -> units.put(signal, Catalogue.unitOf(signal))));
    return from(new MemorySource(name, shots, units, Background.NONE));
  }

  /** The same shots, all loaded now, for those that are slow to load and often needed. */
  public Shots inMemory() {
    return from(
        new MemorySource(name(), ids.stream().map(this::load).toList(), units(), background()));
  }

  /** Writes one table, as CSV or Parquet by the file's extension. */
  public void write(Path file) {
    Shots recorded = undelayed();
    ShotTable.write(recorded, ids.stream().map(recorded::load).iterator(), file);
  }

  public List<ShotId> ids() {
    return ids;
  }

  public int size() {
    return ids.size();
  }

  public Label label(ShotId id) {
    return Objects.requireNonNull(labels.get(id), () -> "there is no shot " + id);
  }

  @Override
  public Shot load(ShotId id) {
    return source.load(id).with(label(id));
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public Map<String, String> units() {
    return source.units();
  }

  @Override
  public Map<ShotId, Label> labels() {
    return Collections.unmodifiableMap(labels);
  }

  @Override
  public boolean hasStates() {
    return source.hasStates();
  }

  @Override
  public Background background() {
    return source.background();
  }

  /** What a reader did that the user should know of. */
  public List<String> notes() {
    return background().notes();
  }

  /** The signals that have a value in some of a hundred shots. */
  public Set<String> signalsWithValues() {
    return spread(100).ids.stream()
        .flatMap(id -> load(id).signals().entrySet().stream())
        .filter(signal -> signal.getValue().present().size() > 0)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** Whether any of the shots is simulated. */
  public boolean simulated() {
    return ids.stream().anyMatch(ShotId::simulated);
  }

  /** Who or what made the labels. */
  public String labelSources() {
    return Text.some(
        labels.values().stream()
            .filter(Label::known)
            .map(Label::source)
            .distinct()
            .sorted()
            .toList());
  }

  /** Who or what gave the shots their states. */
  public String stateSources() {
    return Text.some(
        ids.stream()
            .map(
                id ->
                    id.simulated() && label(id).statesSource().equals(Label.GIVEN)
                        ? "the simulator"
                        : label(id).statesSource())
            .distinct()
            .sorted()
            .toList());
  }

  public Shots keep(Predicate<ShotId> wanted) {
    return new Shots(
        source,
        ids.stream().filter(wanted).collect(Collectors.toMap(id -> id, this::label)),
        origin);
  }

  /** How many shots have such a label. */
  public int count(Predicate<Label> wanted) {
    return (int) labels.values().stream().filter(wanted).count();
  }

  public Shots where(Predicate<Label> wanted) {
    return keep(id -> wanted.test(label(id)));
  }

  /** Without the disruptions of any other cause. */
  public Shots ofCause(String cause) {
    Shots kept =
        where(label -> !label.isDisruptive() || label.cause().equalsIgnoreCase(cause.strip()));
    if (kept.count(Label::isDisruptive) == 0) {
      List<String> causes =
          labels.values().stream()
              .map(Label::cause)
              .filter(known -> !known.isEmpty())
              .distinct()
              .sorted()
              .toList();
      throw new BadInputException(
          "No disruption in %s has the cause '%s'. %s."
              .formatted(
                  name(),
                  cause,
                  causes.isEmpty()
                      ? "Add a 'cause' column"
                      : "Choose among: " + Text.some(causes)));
    }
    return kept;
  }

  public Shots without(Shots others) {
    return keep(id -> !others.labels.containsKey(id));
  }

  /** At most this many, evenly spread through the list. */
  public Shots spread(int most) {
    int count = Math.min(most, size());
    Set<ShotId> chosen =
        IntStream.range(0, count)
            .mapToObj(i -> ids.get((int) ((long) i * size() / count)))
            .collect(Collectors.toSet());
    return keep(chosen::contains);
  }

  /** With at most this many of the shots that have such a label, evenly spread, and all others. */
  public Shots thinned(Predicate<Label> kind, int most) {
    Shots ofKind = where(kind);
    return without(ofKind.without(ofKind.spread(most)));
  }

  /**
   * The same shots, each changed as it is loaded. The change must keep the signals' names and
   * units.
   */
  public Shots mapped(UnaryOperator<Shot> change) {
    return new Shots(new MappedSource(this, change, units(), hasStates(), background()), labels);
  }

  /** As {@link #mapped}, for a change that gives shots states. */
  public Shots mappedWithStates(UnaryOperator<Shot> change, List<String> notes) {
    return new Shots(
        new MappedSource(this, change, units(), true, background().noting(notes)), labels);
  }

  /** The same shots with one more signal, or with another in its place. */
  public Shots with(String name, String unit, Function<Shot, Optional<Signal>> signal) {
    return with(name, unit, signal, background());
  }

  private Shots with(
      String name, String unit, Function<Shot, Optional<Signal>> signal, Background background) {
    Map<String, String> units = new LinkedHashMap<>(units());
    units.put(name, unit);
    return new Shots(
        new MappedSource(
            this,
            shot -> signal.apply(shot).map(made -> shot.with(name, made)).orElse(shot),
            units,
            hasStates(),
            background),
        labels);
  }

  /** The same shots with a signal that is meant never to change, in SI units. */
  public Shots withConstant(String name, double value) {
    return with(
        name,
        Catalogue.unitOf(name),
        shot ->
            Optional.of(new Signal(shot.times(), new float[shot.times().length]).map(_ -> value)),
        background().withConstant(name));
  }

  /**
   * The shots as a control system would get them: each signal as late as is now declared, and no
   * longer as was.
   */
  public Shots available(Availability declared) {
    Availability before = background().availability();
    if (declared.equals(before)) {
      return this;
    }
    UnaryOperator<Shot> delay =
        shot ->
            shot.withSignals(
                (name, signal) -> signal.later(declared.delayOf(name) - before.delayOf(name)));
    return new Shots(
        new MappedSource(this, delay, units(), hasStates(), background().with(declared)),
        labels,
        origin.map(known -> known.then(declared)));
  }

  /** With the signals at their recorded times. */
  public Shots undelayed() {
    return available(new Availability(Map.of(), background().availability().realTime()));
  }

  /**
   * With the delays of a predictor's training, for each signal whose delay these shots do not
   * declare.
   */
  public Shots delayedAsIn(Availability training) {
    Availability own = background().availability();
    Map<String, Double> delays = new TreeMap<>(training.delays());
    delays.putAll(own.delays());
    return delays.equals(own.delays()) ? this : available(new Availability(delays, own.realTime()));
  }

  /** So many blocks of consecutive shots, each under a name for it. */
  public Map<String, Shots> blocks(int count) {
    Map<String, Shots> blocks = new LinkedHashMap<>();
    for (int block = 0; block < count; block++) {
      List<ShotId> part = ids.subList(block * size() / count, (block + 1) * size() / count);
      if (!part.isEmpty()) {
        blocks.put(
            "shots " + part.getFirst() + " to " + part.getLast().number(),
            keep(Set.copyOf(part)::contains));
      }
    }
    return blocks;
  }

  /** By campaign, in order of their first shots. Shots that name none are left out. */
  public Map<String, Shots> campaigns() {
    Map<String, Shots> campaigns = new LinkedHashMap<>();
    labels.values().stream()
        .map(Label::campaign)
        .filter(name -> !name.isEmpty())
        .distinct()
        .forEach(name -> campaigns.put(name, where(label -> label.campaign().equals(name))));
    return campaigns;
  }

  /**
   * One of so many blocks of consecutive disruptive shots, with the same block of the other shots.
   */
  public Shots blockOfEachClass(int block, int blocks) {
    Set<ShotId> chosen = new HashSet<>();
    for (List<ShotId> kind :
        ids.stream().collect(Collectors.partitioningBy(id -> label(id).isDisruptive())).values()) {
      chosen.addAll(kind.subList(block * kind.size() / blocks, (block + 1) * kind.size() / blocks));
    }
    return keep(chosen::contains);
  }

  public Shots relabelled(Function<ShotId, Label> label) {
    return new Shots(source, ids.stream().collect(Collectors.toMap(id -> id, label)));
  }

  /** The shots that can be trained on and scored: labelled, and not intentional. */
  public Shots usable() {
    if (labels.values().stream().allMatch(label -> label.source().isEmpty())) {
      throw new BadInputException(
          name()
              + " has no labels"
              + (hasStates()
                  ? " of disruptions. For its states, give --target state; or else a"
                  : ". A")
              + "dd a time_until_disrupt column (empty in safe shots), or give --labels detect or --labels FILE.");
    }
    Shots usable = where(label -> label.known() && !label.intentional());
    if (usable.size() == 0) {
      throw new BadInputException(
          "Every shot in "
              + name()
              + " is unknown or intentional. Give labels with --labels FILE, or add --keep-intentional.");
    }
    return usable;
  }

  /** Holds out the latest share of each machine's shots, as the next ones will be unseen too. */
  public Split split(double testShare) {
    return Split.latest(this, testShare);
  }

  /** Holds out a random share. Neighbouring shots are near repeats, so this flatters a model. */
  public Split split(double testShare, long seed) {
    return Split.random(this, testShare, seed);
  }

  /** Holds out each of so many blocks of consecutive shots in turn. */
  public List<Split> folds(int count) {
    return Split.blocks(this, count);
  }

  /** Holds out each of so many random parts in turn, which flatters a model. */
  public List<Split> folds(int count, long seed) {
    return Split.randomFolds(this, count, seed);
  }

  /** Whether they are of several machines, so that a number neither names a shot nor dates it. */
  public boolean spansMachines() {
    return ids().stream().map(ShotId::machine).distinct().count() > 1;
  }
}
