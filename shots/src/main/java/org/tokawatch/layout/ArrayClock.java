package org.tokawatch.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tokawatch.arrays.Elements;
import org.tokawatch.arrays.NamedArray;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Decimals;
import org.tokawatch.format.Heading;
import org.tokawatch.layout.ArrayTable.ArrayColumn;

/**
 * The time of each row of a table, with the columns that have been found for it among arrays.
 *
 * @param shape of an array that has a value for each row; in a grid, shots by times
 * @param axes the names for that shape; empty if the file has none
 */
record ArrayClock(
    String name,
    List<Long> shape,
    List<String> axes,
    boolean grid,
    List<ArrayColumn> columns,
    ReadLimits limits) {
  /** Beside an axis of shots, there is a row for each shot at each time. */
  static ArrayClock of(
      NamedArray time, Optional<NamedArray> shots, List<NamedArray> beside, ReadLimits limits) {
    ArrayClock clock =
        shots
            .flatMap(numbers -> grid(numbers, time, beside, limits))
            .orElseGet(
                () ->
                    new ArrayClock(
                        time.name(), time.shape(), time.axes(), false, new ArrayList<>(), limits));
    Elements times = clock.read(time);
    int length = (int) time.size();
    clock.add(
        Heading.TIME,
        time,
        clock.fits(time) ? clock.ordered(time, times) : times.picked(row -> row % length));
    return clock;
  }

  /** Of an array that states its sample rate, and perhaps its start. */
  static ArrayClock at(double rate, NamedArray array, ReadLimits limits) {
    double start = Double.isNaN(array.number("StartTime")) ? 0 : array.number("StartTime");
    return new ArrayClock(
        Heading.TIME,
        List.of(Collections.max(array.shape())),
        List.of(),
        false,
        new ArrayList<>(
            List.of(new ArrayColumn("time [s]", row -> Decimals.tidied(start + row / rate)))),
        limits);
  }

  /** Empty unless some array is shots by times. */
  private static Optional<ArrayClock> grid(
      NamedArray shots, NamedArray time, List<NamedArray> beside, ReadLimits limits) {
    boolean named = !shots.axes().isEmpty() && !time.axes().isEmpty();
    boolean shotsFirst =
        named
            ? time.axes().getFirst().equals(shots.axes().getFirst())
            : time.shape().getFirst().equals(shots.shape().getFirst());
    int along = shotsFirst ? time.shape().size() - 1 : 0;
    ArrayClock grid =
        new ArrayClock(
            time.name(),
            List.of(shots.shape().getFirst(), time.shape().get(along)),
            named ? List.of(shots.axes().getFirst(), time.axes().get(along)) : List.of(),
            true,
            new ArrayList<>(),
            limits);
    if ((named && grid.axes.getFirst().equals(grid.axes.getLast()))
        || !(time.shape().size() == 1 ? beside.stream().anyMatch(grid::fits) : grid.fits(time))) {
      return Optional.empty();
    }
    if (!named && grid.shape.getFirst().equals(grid.shape.getLast())) {
      Elements numbers = grid.read(shots);
      if (IntStream.range(0, (int) shots.size()).mapToDouble(numbers::at).distinct().count()
          < shots.shape().getFirst()) {
        return Optional.empty(); // a row for each sample, beside some square array
      }
      throw new BadInputException(
          "There are as many shots as times, and the axes have no names, so they cannot be told apart. Save it as NetCDF, or with a row for each sample.");
    }
    limits.unpack(time.name(), shots.size() * (double) grid.shape.getLast());
    return Optional.of(grid);
  }

  int rows() {
    return (int) shape.stream().mapToLong(length -> length).reduce(1, (a, b) -> a * b);
  }

  /**
   * Where an array has the clock's axis: by name if both have names, or else by length. -1 if
   * nowhere.
   */
  private int find(int axis, NamedArray array) {
    int place =
        axes.isEmpty() || array.axes().isEmpty()
            ? array.shape().indexOf(shape.get(axis))
            : array.axes().indexOf(axes.get(axis));
    return place >= 0 && array.shape().get(place).equals(shape.get(axis)) ? place : -1;
  }

  private boolean fits(NamedArray array) {
    return (array.shape().equals(shape) || (grid && array.shape().equals(shape.reversed())))
        && IntStream.range(0, shape.size()).allMatch(axis -> find(axis, array) >= 0);
  }

  /** The values of an array that fits, in the order of the rows. */
  private Elements ordered(NamedArray array, Elements values) {
    int shots = shape.getFirst().intValue();
    int times = shape.getLast().intValue();
    return grid && find(0, array) == 1
        ? values.picked(row -> row % times * shots + row / times)
        : values;
  }

  /**
   * Adds the columns of an array, if it has a value for each row, each shot or each row's channels.
   */
  boolean take(NamedArray array, String signal) {
    if (fits(array)) {
      add(signal, array, ordered(array, read(array)));
      return true;
    }
    if (grid && array.shape().size() == 1 && find(0, array) == 0) {
      int times = shape.getLast().intValue();
      add(signal, array, read(array).picked(row -> row / times));
      return true;
    }
    return takeChannels(array, signal);
  }

  private boolean takeChannels(NamedArray array, String signal) {
    int along = shape.size() == 1 ? find(0, array) : -1;
    if (array.shape().size() != 2
        || along < 0
        || array.shape().get(1 - along) > ArrayLayout.MOST_CHANNELS) {
      return false;
    }
    int rows = rows();
    int channels = array.shape().get(1 - along).intValue();
    Elements all = read(array);
    IntStream.range(0, channels)
        .forEach(
            channel ->
                add(
                    signal + "_" + channel,
                    array,
                    all.picked(
                        row -> along == 0 ? row * channels + channel : channel * rows + row)));
    return true;
  }

  private void add(String signal, NamedArray array, Elements values) {
    columns.add(ArrayColumn.of(signal, array, values));
  }

  private Elements read(NamedArray array) {
    limits.unpack(array.name(), array.size());
    return array.read();
  }
}
