package org.tokawatch.dataset;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.format.LabelFile;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.label.QuenchDetector;
import org.tokawatch.layout.ShotList;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/** Gives shots other labels than those that came with them. */
public final class Labelling {
  private Labelling() {}

  /** What stands for the quench detector where a label file could be named. */
  public static final String DETECT = "detect";

  /** Labels from the quench detector, with its limits scaled to each machine. */
  public static Shots detect(Shots shots) {
    if (!shots.units().containsKey(Shot.CURRENT)) {
      throw new BadInputException(
          shots.name()
              + " has no 'ip' column, and the quench detector needs the plasma current. Add it, or give --labels FILE.");
    }
    Shots recorded = shots.undelayed();
    Map<String, QuenchDetector> detectors = detectors(recorded);
    return shots.relabelled(
        id ->
            Objects.requireNonNull(detectors.get(id.machine()))
                .label(recorded.load(id))
                .keepingMarksOf(shots.label(id)));
  }

  /** By machine. */
  public static Map<String, QuenchDetector> detectors(Shots shots) {
    return shots.ids().stream()
        .map(ShotId::machine)
        .distinct()
        .collect(
            Collectors.toMap(
                machine -> machine,
                machine -> detectorFor(shots.keep(id -> id.machine().equals(machine)))));
  }

  private static QuenchDetector detectorFor(Shots machine) {
    record Size(double peak, double duration) {}
    List<Size> sizes =
        machine.spread(200).ids().stream()
            .flatMap(id -> Current.of(machine.load(id)).stream())
            .map(current -> new Size(current.peak(), current.duration()))
            .toList();
    double peak = Quantiles.of(sizes, Size::peak).median();
    return peak > 0
        ? QuenchDetector.scaledTo(peak, Quantiles.of(sizes, Size::duration).median())
        : new QuenchDetector(Double.MAX_VALUE, 1); // no plasma anywhere: every shot is unknown
  }

  /**
   * Labels from a file. A {@link LabelTable} changes only what it speaks of. A list of disruptions,
   * such as a {@link LabelFile}, is complete: shots that it does not list become unknown.
   */
  public static Shots fromFile(Shots shots, Path file) {
    boolean isList = ShotList.hasLabels(file);
    if (!isList && StateLabelFile.isOne(file)) {
      return amended(shots, file);
    }
    Map<ShotId, Label> listed = isList ? ShotList.labels(file) : LabelFile.read(file);
    Map<ShotId, ShotId> matches = match(listed.keySet(), shots, file.toString());
    if (matches.isEmpty()) {
      throw noneOf(shots, file);
    }
    Shots labelled =
        shots.relabelled(
            id ->
                Objects.requireNonNullElse(listed.get(matches.get(id)), Label.NONE)
                    .keepingMarksOf(shots.label(id)));
    labelled
        .where(label -> Double.isFinite(label.end()))
        .ids()
        .forEach(id -> requireWithinRecord(labelled.load(id), file));
    int dropped = shots.keep(id -> shots.label(id).known() && !matches.containsKey(id)).size();
    if (dropped == 0) {
      return labelled;
    }
    String note =
        "%s does not list %s that the data labels, and those are left out as unknown."
            .formatted(file.getFileName(), Text.count(dropped, "shot"));
    return Shots.from(
        new MappedSource(
            labelled,
            shot -> shot,
            shots.units(),
            shots.hasStates(),
            shots.background().noting(List.of(note))));
  }

  private static Shots amended(Shots shots, Path file) {
    Map<ShotId, ShotLabels> all = LabelTable.read(file);
    Map<ShotId, ShotLabels> listed = new TreeMap<>();
    match(all.keySet(), shots, file.toString())
        .forEach((id, name) -> listed.put(id, Objects.requireNonNull(all.get(name))));
    if (listed.isEmpty() && !all.isEmpty()) {
      throw noneOf(shots, file);
    }
    Shots labelled =
        shots.relabelled(
            id -> {
              Label given = shots.label(id);
              Label label = listed.getOrDefault(id, ShotLabels.NONE).over(given);
              // Who judged the shot's end has no bearing on who gave it its states.
              return shots.hasStates() && !label.statesSource().equals(given.statesSource())
                  ? label.withStatesBy(given.statesSource())
                  : label;
            });
    Map<ShotId, List<StateLabelFile.Stay>> stays = new HashMap<>();
    listed.forEach(
        (id, own) -> {
          if (own.outcome().filter(label -> Double.isFinite(label.end())).isPresent()) {
            requireWithinRecord(labelled.load(id), file);
          }
          if (!own.stays().isEmpty()) {
            stays.put(id, own.stays());
          }
        });
    return stays.isEmpty() ? labelled : StateLabelling.apply(labelled, stays);
  }

  /**
   * What any label file says, as a {@link LabelTable} that gives these shots the same labels. Shots
   * go by their names in the data, and those that it lacks by their names in the file.
   */
  public static NavigableMap<ShotId, ShotLabels> asTable(Shots shots, Path file) {
    boolean isList = ShotList.hasLabels(file);
    boolean complete = isList || !StateLabelFile.isOne(file);
    NavigableMap<ShotId, ShotLabels> table = complete ? new TreeMap<>() : LabelTable.read(file);
    if (complete) {
      (isList ? ShotList.labels(file) : LabelFile.read(file))
          .forEach((name, label) -> table.put(name, ShotLabels.NONE.with(label)));
    }
    match(List.copyOf(table.keySet()), shots, file.toString())
        .forEach((id, name) -> table.put(id, Objects.requireNonNull(table.remove(name))));
    if (complete) {
      Label unlisted = Label.unknown("not listed in " + file.getFileName());
      shots
          .keep(id -> table.containsKey(id) || shots.label(id).known())
          .labels()
          .forEach(
              (id, given) -> {
                Label own = table.getOrDefault(id, ShotLabels.NONE).outcome().orElse(unlisted);
                table.put(id, ShotLabels.NONE.with(own.keepingMarksOf(given)));
              });
    }
    return table;
  }

  private static void requireWithinRecord(Shot shot, Path file) {
    double[] times = shot.times();
    shot.label().requireWithin(times[0], times[times.length - 1], file + ": shot " + shot.id());
  }

  /** The refusal of a file that {@link #match} finds no shot in. */
  public static BadInputException noneOf(Shots shots, Path file) {
    return new BadInputException(
        "%s has none of the shots in %s. Check the shot numbers.".formatted(file, shots.name()));
  }

  /**
   * For each shot that another file lists, its name there. Either side may leave out the machine,
   * as long as the number then means one shot.
   */
  public static Map<ShotId, ShotId> match(Collection<ShotId> listed, Shots shots, String file) {
    Map<Long, List<ShotId>> byNumber =
        shots.ids().stream().collect(Collectors.groupingBy(ShotId::number));
    Map<ShotId, ShotId> matches = new HashMap<>();
    for (ShotId name : listed) {
      List<ShotId> meant =
          byNumber.getOrDefault(name.number(), List.of()).stream()
              .filter(
                  id ->
                      id.machine().equals(name.machine())
                          || id.machine().isEmpty()
                          || name.machine().isEmpty())
              .toList();
      if (meant.size() > 1 || (meant.size() == 1 && matches.put(meant.getFirst(), name) != null)) {
        throw new BadInputException(
            "%s: shot %d is on more than one machine. Give both it and the data a 'machine' column."
                .formatted(file, name.number()));
      }
    }
    return matches;
  }
}
