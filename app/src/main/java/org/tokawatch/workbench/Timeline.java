package org.tokawatch.workbench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.dataset.StateLabelling;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Shot;

/**
 * One shot's samples and the states that came with it. It turns the label file's stays into the
 * page's intervals and back, so that the page shows exactly what training will read.
 */
final class Timeline {
  private final double[] times;
  private final double step;
  private final boolean modelMade;
  private final List<Interval> given = new ArrayList<>();

  Timeline(Shot shot) {
    times = shot.times();
    if (times.length == 0) {
      throw new BadInputException("Shot " + shot.id() + " has no samples.");
    }
    step = times.length < 2 ? 1e-3 : 4 * Clocks.slack(times);
    modelMade = shot.label().modelMade();
    double[] clock = shot.states().times();
    List<String> names = shot.states().names();
    for (int row = 1, first = 0; row <= clock.length; row++) {
      if (row == clock.length || !names.get(row).equals(names.get(first))) {
        double to =
            row < clock.length ? clock[row] : edge(Clocks.indexAt(times, clock[row - 1]) + 1);
        if (!names.get(first).isEmpty()) {
          given.add(
              new Interval(
                  clock[first],
                  to,
                  names.get(first),
                  Double.NaN,
                  shot.label().statesSource(),
                  false));
        }
        first = row;
      }
    }
  }

  double first() {
    return times[0];
  }

  double last() {
    return times[times.length - 1];
  }

  /** The usual time between samples. */
  double step() {
    return step;
  }

  /** Where a row starts; for the one past the last, where the last ends. */
  double edge(int row) {
    return row < times.length ? times[row] : last() + step;
  }

  /** The states of the shot, given the label file's stays. It follows {@link StateLabelling}. */
  List<Interval> intervals(List<StateLabelFile.Stay> stays) {
    List<StateLabelFile.Stay> vouched =
        stays.stream().filter(StateLabelFile.Stay::vouchedFor).toList();
    boolean peoples = !modelMade && !given.isEmpty();
    if (stays.isEmpty() || (peoples && vouched.isEmpty())) {
      return given;
    }
    List<Interval> layers = new ArrayList<>();
    stays.stream().filter(stay -> !stay.vouchedFor()).map(this::interval).forEach(layers::add);
    layers.addAll(peoples ? given : List.of());
    vouched.stream().map(this::interval).forEach(layers::add);
    return Interval.painted(layers);
  }

  private Interval interval(StateLabelFile.Stay stay) {
    return new Interval(
        edge(stay.firstRow(times)),
        edge(stay.endRow(times)),
        stay.state(),
        stay.confidence(),
        stay.source(),
        stay.reviewed());
  }

  /**
   * The stays that give the shot these states, each edge on its nearest sample. Where a state of
   * the data's has been taken away, a stay with no state says so.
   *
   * @param before the stays now in the file, which are kept if they come to the same
   */
  List<StateLabelFile.Stay> stays(
      List<Interval> wanted, List<StateLabelFile.Stay> before, String author) {
    List<Interval> snapped =
        Interval.painted(
            wanted.stream()
                .map(each -> each.between(edge(nearest(each.from())), edge(nearest(each.to()))))
                .toList());
    if (snapped.equals(intervals(before))) {
      return before;
    }
    if (snapped.equals(given)) {
      return List.of();
    }
    List<Interval> erased = new ArrayList<>(given);
    snapped.forEach(
        each -> erased.add(new Interval(each.from(), each.to(), "", Double.NaN, "", false)));
    return Stream.concat(
            snapped.stream(),
            Interval.painted(erased).stream()
                .map(gap -> new Interval(gap.from(), gap.to(), "", Double.NaN, author, false)))
        .sorted(Comparator.comparingDouble(Interval::from))
        .map(
            each ->
                new StateLabelFile.Stay(
                    each.from(),
                    times[nearest(each.to()) - 1],
                    each.state(),
                    each.confidence(),
                    each.source(),
                    each.reviewed()))
        .toList();
  }

  private int nearest(double time) {
    int row = Math.max(0, Clocks.indexAt(times, time));
    return time - edge(row) > edge(row + 1) - time ? row + 1 : row;
  }
}
