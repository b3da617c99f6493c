package org.tokawatch.format;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/**
 * One file's rows of one shot. A row is the time and the time until the disruption as doubles, the
 * state's index as an int, and a float for each signal.
 */
final class ShotPart {
  private static final int UNTIL = 8;
  private static final int STATE = 16;
  private static final int VALUES = 20;

  /**
   * What all the parts from one file share.
   *
   * @param labelled whether the file has a column of times until the disruption
   * @param states the names that the indices stand for; the first is empty
   */
  record Layout(Path file, List<String> signals, boolean labelled, List<String> states) {}

  private final Layout layout;
  private final int rowBytes;
  private final RowStore.Rows rows;
  private LabelColumns.Marks marks = LabelColumns.Marks.NONE;

  ShotPart(Layout layout, RowStore store) {
    this.layout = layout;
    rowBytes = VALUES + 4 * layout.signals.size();
    rows = store.newRows(rowBytes);
  }

  Path file() {
    return layout.file;
  }

  void add(double time, double untilDisruption, int state, float[] values) {
    ByteBuffer row = rows.add().putDouble(time + 0.0).putDouble(untilDisruption).putInt(state);
    for (float value : values) {
      row.putFloat(value);
    }
  }

  void mark(LabelColumns.Marks more) {
    marks = marks.and(more);
  }

  /** Ends the adding, and gives the label: the disruption is where most rows put it. */
  Label finish() {
    rows.trim();
    if (!layout.labelled) {
      return marks.label(Double.NaN, "");
    }
    ByteBuffer bytes = rows.read();
    double[] disruptions = new double[rows.count()];
    DoubleSummaryStatistics labelledTimes = new DoubleSummaryStatistics();
    for (int row = 0; row < disruptions.length; row++) {
      double time = bytes.getDouble(row * rowBytes);
      double until = bytes.getDouble(row * rowBytes + UNTIL);
      // Some tools hold the countdown at zero after the disruption, so zeros count only when alone.
      disruptions[row] = Double.isFinite(until) && until != 0 ? time + until : Double.NaN;
      if (Double.isFinite(until)) {
        labelledTimes.accept(time);
      }
    }
    Quantiles spread = Quantiles.of(disruptions);
    double span = labelledTimes.getMax() - labelledTimes.getMin();
    if (span > 0 && !(spread.at(0.75) - spread.at(0.25) <= 0.1 * span)) {
      throw new BadInputException(
          "time_until_disrupt does not count down as time goes up. Leave it empty in safe shots, and state its unit if it differs from time's, as in 'time_until_disrupt [ms]'.");
    }
    double time = spread.count() == 0 && span == 0 ? labelledTimes.getMin() : spread.median();
    return marks.label(Math.rint(time * 1e9) / 1e9, Label.GIVEN);
  }

  /**
   * The rows in order of time. Rows with one time stamp are averaged, so their order is no matter.
   */
  Shot load(ShotId id, Label label) {
    ByteBuffer bytes = rows.read();
    double[] stamps = new double[rows.count()];
    Arrays.setAll(stamps, row -> bytes.getDouble(row * rowBytes));
    TimeOrder order = new TimeOrder(stamps);
    float[][] columns = new float[layout.signals.size()][stamps.length];
    for (int first = 0; first < stamps.length; first += 256) { // a block of rows stays in the cache
      int last = Math.min(first + 256, stamps.length);
      for (int signal = 0; signal < columns.length; signal++) {
        float[] column = columns[signal];
        for (int row = first; row < last; row++) {
          column[row] = bytes.getFloat(row * rowBytes + VALUES + 4 * signal);
        }
      }
    }
    Map<String, Signal> signals = new LinkedHashMap<>();
    for (int signal = 0; signal < columns.length; signal++) {
      signals.put(layout.signals.get(signal), order.signal(columns[signal]));
    }
    States states =
        layout.states.size() == 1
            ? States.NONE
            : order.states(row -> layout.states.get(bytes.getInt(row * rowBytes + STATE)));
    return new Shot(id, label, signals, states);
  }
}
