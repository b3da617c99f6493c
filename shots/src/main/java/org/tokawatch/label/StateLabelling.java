package org.tokawatch.label;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/**
 * Gives shots states from a list of stays. A model's never take the place of any that people made.
 */
public final class StateLabelling {
  private StateLabelling() {}

  /**
   * A model's stays go only to shots that have no other states, so that each shot's are all of one
   * kind.
   */
  public static Shots apply(Shots shots, Map<ShotId, List<StateLabelFile.Stay>> listed) {
    Map<ShotId, List<StateLabelFile.Stay>> used = new HashMap<>();
    listed.forEach(
        (id, stays) -> {
          List<StateLabelFile.Stay> peoples =
              stays.stream().filter(stay -> !stay.source().contains(Label.MODEL_MADE)).toList();
          if (!peoples.isEmpty() || (!stays.isEmpty() && !hasPeoplesStates(shots.load(id)))) {
            used.put(id, peoples.isEmpty() ? stays : peoples);
          }
        });
    return shots
        .mappedWithStates(
            shot ->
                Optional.ofNullable(used.get(shot.id()))
                    .map(stays -> shot.with(states(shot, stays)))
                    .orElse(shot))
        .relabelled(
            id ->
                Optional.ofNullable(used.get(id))
                    .map(stays -> shots.label(id).withStatesBy(stays.getFirst().source()))
                    .orElse(shots.label(id)));
  }

  public static boolean hasPeoplesStates(Shot shot) {
    return !shot.label().modelMade()
        && shot.states().names().stream().anyMatch(name -> !name.isEmpty());
  }

  /**
   * Rows outside every stay keep what people gave them. Where stays overlap, the later in the list
   * stands.
   */
  private static States states(Shot shot, List<StateLabelFile.Stay> stays) {
    double[] times = shot.times();
    Signal clock = new Signal(times, new float[times.length]);
    String[] names = new String[times.length];
    Arrays.fill(names, "");
    for (int row = 0; row < shot.states().times().length && !shot.label().modelMade(); row++) {
      names[clock.indexAt(shot.states().times()[row])] = shot.states().names().get(row);
    }
    double slack = times.length < 2 ? 0 : clock.interval() / 4;
    stays.forEach(
        stay ->
            Arrays.fill(
                names,
                clock.indexAt(stay.from() - slack) + 1,
                clock.indexAt(stay.to() + slack) + 1,
                stay.state()));
    return new States(times, List.of(names));
  }
}
