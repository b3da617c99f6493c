package org.tokawatch.boundary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tokawatch.symbolic.Bounds;

/** A function's values at evenly spaced nodes of a box, of two or three dimensions. */
record Grid(List<Bounds> box, int side, double[] values) {
  /** A place where the function is zero, and the direction in which it rises fastest there. */
  record Crossing(double[] place, double[] normal) {}

  static Grid of(List<Bounds> box, int side, ToDoubleFunction<double[]> function) {
    Grid grid = new Grid(box, side, new double[Math.powExact(side, box.size())]);
    Arrays.setAll(grid.values, node -> function.applyAsDouble(grid.place(node)));
    return grid;
  }

  /** The first axis changes fastest from node to node. */
  private int stride(int axis) {
    return Math.powExact(side, axis);
  }

  private double spacing(int axis) {
    return (box.get(axis).high() - box.get(axis).low()) / (side - 1);
  }

  private double[] place(int node) {
    return IntStream.range(0, box.size())
        .mapToDouble(axis -> box.get(axis).low() + spacing(axis) * (node / stride(axis) % side))
        .toArray();
  }

  /**
   * One on each edge whose ends differ in sign. So a contour may be closed, fold back or have
   * several parts.
   */
  List<Crossing> crossings() {
    List<Crossing> crossings = new ArrayList<>();
    for (int node = 0; node < values.length; node++) {
      for (int axis = 0; axis < box.size(); axis++) {
        int next = node + stride(axis);
        if (node / stride(axis) % side < side - 1 && (values[node] < 0) != (values[next] < 0)) {
          double share = values[node] / (values[node] - values[next]);
          double[] place = place(node);
          place[axis] += share * spacing(axis);
          crossings.add(new Crossing(place, normal(share < 0.5 ? node : next)));
        }
      }
    }
    return crossings;
  }

  private double[] normal(int node) {
    double[] slopes =
        IntStream.range(0, box.size())
            .mapToDouble(
                axis -> {
                  int at = node / stride(axis) % side;
                  int back = Math.min(1, at);
                  int on = Math.min(1, side - 1 - at);
                  return (values[node + on * stride(axis)] - values[node - back * stride(axis)])
                      / ((on + back) * spacing(axis));
                })
            .toArray();
    double length =
        Math.max(
            Double.MIN_NORMAL, Math.sqrt(Arrays.stream(slopes).map(slope -> slope * slope).sum()));
    return Arrays.stream(slopes).map(slope -> slope / length).toArray();
  }
}
