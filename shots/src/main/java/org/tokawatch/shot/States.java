package org.tokawatch.shot;

import java.util.List;
import java.util.function.DoubleToIntFunction;

/**
 * A class name for each sample of a shot.
 *
 * @param names empty where a sample has no label
 */
public record States(double[] times, List<String> names) {
  public static final States NONE = new States(new double[0], List.of());

  /**
   * The index among the classes of the state so long after each time; negative for none. A label
   * holds until the next row, and not beyond the last.
   */
  public DoubleToIntFunction indexer(List<String> classes, double later) {
    int[] indices = names.stream().mapToInt(classes::indexOf).toArray();

    double slack = Clocks.slack(times);
    return time -> {
      int row = Clocks.indexAt(times, time + later + slack);
      return row < 0 || time + later - slack > times[times.length - 1] ? -1 : indices[row];
    };
  }

  /** A cell as a class name. Pandas writes a whole number as 1.0 once its column has a gap. */
  public static String name(String cell) {
    return cell.endsWith(".0") && cell.matches("-?\\d+\\.0")
        ? cell.substring(0, cell.length() - 2)
        : cell;
  }
}
