package org.tokawatch.dataset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.States;

/**
 * Gives shots states from a list of stays. A model's never take the place of any that people made,
 * unless a person has reviewed them.
 */
public final class StateLabelling {
  private StateLabelling() {}

  /**
   * A model's unreviewed stays go only to shots that have no other states. A shot with any stay of
   * a model's, reviewed or not, counts as model-labelled.
   */
  public static Shots apply(Shots shots, Map<ShotId, List<StateLabelFile.Stay>> listed) {
    Map<ShotId, List<StateLabelFile.Stay>> used = new HashMap<>();
    List<ShotId> mixed = new ArrayList<>();
    List<ShotId> changed = new ArrayList<>();
    new TreeMap<>(listed)
        .forEach(
            (id, stays) -> {
              Shot shot = shots.load(id);
              List<StateLabelFile.Stay> peoples =
                  stays.stream().filter(StateLabelFile.Stay::vouchedFor).toList();
              requireSensible(shot, stays, peoples);
              if (!peoples.isEmpty() || (!stays.isEmpty() && !hasPeoplesStates(shot))) {
                used.put(id, peoples.isEmpty() ? stays : peoples);
              }
              if (!peoples.isEmpty() && peoples.size() < stays.size()) {
                mixed.add(id);
              }
              if (!peoples.isEmpty() && hasPeoplesStates(shot)) {
                changed.add(id);
              }
            });
    List<String> notes = new ArrayList<>();
    if (!mixed.isEmpty()) {
      notes.add(
          "Where people labelled any of a shot, the model's labels of it are not used: "
              + Text.some(mixed)
              + ". To accept a model's rows, mark them reviewed.");
    }
    if (!changed.isEmpty()) {
      notes.add(
          "The label file's rows take the place of the table's own states in: "
              + Text.some(changed)
              + ".");
    }
    return shots
        .mappedWithStates(
            shot ->
                Optional.ofNullable(used.get(shot.id()))
                    .map(stays -> shot.with(states(shot, stays)))
                    .orElse(shot),
            notes)
        .relabelled(
            id ->
                Optional.ofNullable(used.get(id))
                    .map(stays -> shots.label(id).withStatesBy(maker(stays)))
                    .orElse(shots.label(id)));
  }

  private static String maker(List<StateLabelFile.Stay> stays) {
    return stays.stream()
        .filter(stay -> stay.source().contains(Label.MODEL_MADE))
        .findFirst()
        .map(stay -> stay.source() + (stay.reviewed() ? " and reviewed" : ""))
        .or(
            () ->
                stays.stream()
                    .map(StateLabelFile.Stay::source)
                    .filter(source -> !source.equals(Label.GIVEN))
                    .findFirst())
        .orElse(Label.GIVEN);
  }

  private static void requireSensible(
      Shot shot, List<StateLabelFile.Stay> stays, List<StateLabelFile.Stay> peoples) {
    double[] times = shot.times();
    if (!stays.isEmpty()
        && stays.stream()
            .allMatch(stay -> stay.from() > times[times.length - 1] || stay.to() < times[0])) {
      throw new BadInputException(
          "The states given for shot %s all lie outside its record, which runs from %s to %s. If the times are not seconds, state their unit, as in 'from [ms]'."
              .formatted(
                  shot.id(),
                  Durations.format(times[0]),
                  Durations.format(times[times.length - 1])));
    }
    List<StateLabelFile.Stay> inOrder =
        peoples.stream().sorted(Comparator.comparingDouble(StateLabelFile.Stay::from)).toList();
    for (int i = 1; i < inOrder.size(); i++) {
      if (inOrder.get(i).from() < inOrder.get(i - 1).to()
          && !inOrder.get(i).state().equals(inOrder.get(i - 1).state())) {
        throw new BadInputException(
            "Shot %s is given two states at %s. Make its stays end before the next begin."
                .formatted(shot.id(), Durations.format(inOrder.get(i).from())));
      }
    }
  }

  public static boolean hasPeoplesStates(Shot shot) {
    return !shot.label().modelMade()
        && shot.states().names().stream().anyMatch(name -> !name.isEmpty());
  }

  /** Rows outside every stay keep what people gave them. */
  private static States states(Shot shot, List<StateLabelFile.Stay> stays) {
    double[] times = shot.times();

    String[] names = new String[times.length];
    Arrays.fill(names, "");
    double[] given = shot.states().times();
    for (int row = 0; row < given.length && !shot.label().modelMade(); row++) {
      int from = Clocks.indexAt(times, given[row]);
      int to = row + 1 < given.length ? Clocks.indexAt(times, given[row + 1]) : from + 1;
      Arrays.fill(names, from, to, shot.states().names().get(row));
    }
    stays.forEach(
        stay -> Arrays.fill(names, stay.firstRow(times), stay.endRow(times), stay.state()));
    return new States(times, List.of(names));
  }
}
