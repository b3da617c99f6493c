package org.tokawatch.format;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/**
 * One table's rows of one shot, in runs. A run is its length and first row as ints, then whole
 * columns: the times as doubles, the states' indices as ints, and the signals as floats.
 */
final class ShotPart {
  /**
   * What all the parts from one table share.
   *
   * @param labelled whether the table gives the times of disruptions
   * @param states the names that the indices stand for; the first is empty
   * @param slices if the signals stay in the file, and not in the runs
   */
  record Layout(
      String place,
      List<String> signals,
      boolean labelled,
      List<String> states,
      Optional<TableReader.Slices> slices) {}

  /**
   * What the rows come to.
   *
   * @param span seconds from the first to the last
   */
  record Summary(Label label, double span, boolean repeatsTimes) {}

  private static final int HEAD_BYTES = 8;
  private static final int KEY_BYTES = 12;
  private static final long LARGEST = 1L << 30;

  private final Layout layout;
  private final int stored;
  private final RowStore.Rows runs;
  private int rows;
  private LabelColumns.Marks marks = LabelColumns.Marks.NONE;
  private final Countdown countdown;
  private double first = Double.POSITIVE_INFINITY;
  private double last = Double.NEGATIVE_INFINITY;
  private boolean rising = true;

  ShotPart(Layout layout, RowStore store) {
    this.layout = layout;
    stored = layout.slices.isPresent() ? 0 : layout.signals.size();
    runs = store.newRows();
    countdown = new Countdown(store);
  }

  String place() {
    return layout.place;
  }

  double first() {
    return first;
  }

  double last() {
    return last;
  }

  void add(RowBatch batch, int from, int count) {
    rows += count;
    if (rows * (HEAD_BYTES + KEY_BYTES + 4L * layout.signals.size()) > LARGEST) {
      throw new BadInputException(
          layout.place
              + ": One shot holds more than 1 GiB, the limit. Resample it, or keep fewer signals.");
    }
    ByteBuffer run =
        runs.add(HEAD_BYTES + count * (KEY_BYTES + 4 * stored))
            .putInt(count)
            .putInt(batch.rowsBefore() + from);
    run.asDoubleBuffer().put(batch.times, from, count);
    run.position(run.position() + 8 * count).asIntBuffer().put(batch.states, from, count);
    FloatBuffer signals = run.position(run.position() + 4 * count).asFloatBuffer();
    for (int signal = 0; signal < stored; signal++) {
      signals.put(batch.values[signal], from, count);
    }
    run.position(run.position() + 4 * stored * count);

    for (int row = from; row < from + count; row++) {
      double time = batch.times[row];
      rising &= time > last;
      first = time < first ? time : first;
      last = time > last ? time : last;
      countdown.add(time, batch.untilDisruption[row]);
    }
  }

  @SuppressWarnings("ReferenceEquality") // a short cut, which most rows of most tables take
  void mark(LabelColumns.Marks more) {
    marks = more == LabelColumns.Marks.NONE ? marks : marks.and(more);
  }

  /** Ends the adding. */
  Summary finish() {
    runs.trim();
    Label label = marks.label(countdown.finish(), layout.labelled ? Label.GIVEN : "");
    return new Summary(
        label, last - first, !rising && load(new ShotId("", 0), label).times().length < rows);
  }

  /**
   * The rows in order of time. Rows with one time stamp are averaged, so their order is no matter.
   */
  Shot load(ShotId id, Label label) {
    ByteBuffer bytes = runs.read();
    double[] stamps = new double[rows];
    int[] states = new int[layout.states.size() == 1 ? 0 : rows];
    float[][] columns = new float[layout.signals.size()][rows];
    for (int at = 0, count; at < rows; at += count) {
      count = bytes.getInt();
      int firstRow = bytes.getInt();
      bytes.asDoubleBuffer().get(stamps, at, count);
      bytes
          .position(bytes.position() + 8 * count)
          .asIntBuffer()
          .get(states, Math.min(at, states.length), Math.min(count, states.length));
      FloatBuffer signals = bytes.position(bytes.position() + 4 * count).asFloatBuffer();
      for (int signal = 0; signal < columns.length; signal++) {
        if (stored > 0) {
          signals.get(columns[signal], at, count);
        } else {
          layout.slices.orElseThrow().copy(signal, firstRow, count, columns[signal], at);
        }
      }
      bytes.position(bytes.position() + 4 * stored * count);
    }
    TimeOrder order = new TimeOrder(stamps);
    Map<String, Signal> signals = new LinkedHashMap<>();
    for (int signal = 0; signal < columns.length; signal++) {
      signals.put(layout.signals.get(signal), order.signal(columns[signal]));
    }
    return new Shot(
        id,
        label,
        signals,
        states.length == 0 ? States.NONE : order.states(row -> layout.states.get(states[row])));
  }
}
