package org.tokawatch.workbench;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * The list of shots. It is there at once, and what takes time to learn of each is filled in later.
 * Changes are counted, so that a page asks only for those that it has not seen.
 */
final class Roster {
  /**
   * One line of the list. It is sent as an array, a third of the size, and rows.js names its parts.
   *
   * @param key the shot's place in the data; files that cannot be read follow the shots
   * @param modelMade whether a model made any of its labels
   * @param findings the places of the audit's findings that concern it
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Row(
      int key,
      String name,
      String kind,
      double time,
      String cause,
      boolean intentional,
      boolean mitigated,
      boolean modelMade,
      boolean reviewed,
      String note,
      List<String> states,
      List<Integer> findings,
      double uncertainty,
      double disagreement,
      String error) {}

  /** What is known of a shot only once it has been loaded. */
  record Seen(
      List<String> states,
      boolean modelMade,
      double uncertainty,
      double disagreement,
      String error) {
    static final Seen NOT_YET = failing("");

    static Seen failing(String error) {
      return new Seen(List.of(), false, Double.NaN, Double.NaN, error);
    }
  }

  record Changes(long count, List<Row> rows) {}

  private final Shots shots;
  private final LabelStore store;
  private final List<Map.Entry<Path, String>> unreadable;
  private final boolean spansMachines;
  private final Seen[] seen;
  private final long[] changedAt;
  private final Map<ShotId, List<Integer>> findings = new HashMap<>();
  private long changes = 1;

  Roster(Shots shots, LabelStore store, Map<Path, String> unreadable) {
    this.shots = shots;
    this.store = store;
    this.unreadable = List.copyOf(unreadable.entrySet());
    spansMachines = shots.spansMachines();
    seen = new Seen[shots.size()];
    changedAt = new long[shots.size() + unreadable.size()];
    Arrays.fill(seen, Seen.NOT_YET);
    Arrays.fill(changedAt, changes);
  }

  /** The shot at a place in the list. A file that could not be read gives its error instead. */
  ShotId id(int key) {
    BadInputException.requireRange("A place in the list", key, 0, changedAt.length - 1);
    if (key >= shots.size()) {
      throw new BadInputException(unreadable.get(key - shots.size()).getValue());
    }
    return shots.ids().get(key);
  }

  private int key(ShotId id) {
    return Collections.binarySearch(shots.ids(), id);
  }

  /** Notes what was learnt of a shot, unless its labels have changed since that revision. */
  synchronized void saw(ShotId id, String revision, Seen what) {
    if (store.of(id).revision().equals(revision)) {
      seen[key(id)] = what;
    }
    changedAt[key(id)] = ++changes;
  }

  synchronized boolean isReadable(ShotId id) {
    return seen[key(id)].error.isEmpty();
  }

  synchronized void found(List<Finding> all) {
    for (int place = 0; place < all.size(); place++) {
      for (ShotId id : all.get(place).affected()) {
        findings.computeIfAbsent(id, _ -> new ArrayList<>()).add(place);
        changedAt[key(id)] = ++changes;
      }
    }
  }

  /** The rows that have changed since the count was this; all of them for 0. */
  synchronized Changes since(long count) {
    return new Changes(
        changes,
        IntStream.range(0, changedAt.length)
            .filter(key -> changedAt[key] > count)
            .mapToObj(this::row)
            .toList());
  }

  synchronized Row row(int key) {
    if (key >= shots.size()) {
      Map.Entry<Path, String> file = unreadable.get(key - shots.size());
      return row(
          key,
          String.valueOf(file.getKey().getFileName()),
          Label.NONE,
          ShotLabels.NONE,
          Seen.failing(file.getValue()),
          List.of());
    }
    ShotId id = shots.ids().get(key);
    ShotLabels own = store.of(id).labels();
    return row(
        key,
        spansMachines ? id.toString() : Long.toString(id.number()),
        own.over(shots.label(id)),
        own,
        seen[key],
        List.copyOf(findings.getOrDefault(id, List.of())));
  }

  private static Row row(
      int key, String name, Label label, ShotLabels own, Seen seen, List<Integer> findings) {
    return new Row(
        key,
        name,
        Text.words(label.kind()),
        label.time(),
        label.cause(),
        label.intentional(),
        label.mitigated(),
        seen.modelMade || label.outcomeSource().contains(Label.MODEL_MADE),
        own.reviewed(),
        own.note(),
        seen.states,
        findings,
        Math.rint(1000 * seen.uncertainty) / 1000,
        Math.rint(1000 * seen.disagreement) / 1000,
        seen.error);
  }
}
