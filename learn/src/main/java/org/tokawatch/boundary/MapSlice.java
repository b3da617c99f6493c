package org.tokawatch.boundary;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.model.Model;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.train.Examples;

/**
 * A picture of the plane of the first two signals, in their own units. The first runs upwards. Each
 * list of points holds [across, up] pairs.
 *
 * @param third the value of the third signal; NaN if there are two
 * @param probabilities row by row, from the bottom left
 */
public record MapSlice(
    double third,
    Bounds across,
    Bounds up,
    double[] probabilities,
    List<double[]> safe,
    List<double[]> disruptive,
    List<double[]> contour,
    List<double[]> equation,
    List<double[]> powerLaw) {
  private static final int SIDE = 80;
  private static final int MOST_TICKS = 900;

  /** A slice shows what lies this near it, in scaled units. */
  private static final double THICKNESS = 0.25;

  /** One for two signals, and three for three. */
  static List<MapSlice> of(
      Landscape landscape,
      List<Landscape.Point> contour,
      Optional<Frontier> equation,
      Optional<Frontier> powerLaw) {
    if (landscape.box().size() == 2) {
      return List.of(at(Double.NaN, landscape, contour, equation, powerLaw));
    }
    Examples ticks = landscape.ticks();
    Quantiles thirds =
        Quantiles.of(
            IntStream.range(0, ticks.rows())
                .filter(row -> ticks.positive()[row])
                .mapToDouble(row -> landscape.place(row)[2])
                .toArray());
    return DoubleStream.of(0.15, 0.5, 0.85)
        .mapToObj(share -> at(thirds.at(share), landscape, contour, equation, powerLaw))
        .toList();
  }

  private static MapSlice at(
      double third,
      Landscape landscape,
      List<Landscape.Point> contour,
      Optional<Frontier> equation,
      Optional<Frontier> powerLaw) {
    List<Bounds> plane = List.of(landscape.box().get(1), landscape.box().get(0));
    UnaryOperator<double[]> inSpace =
        point ->
            Double.isNaN(third)
                ? new double[] {point[1], point[0]}
                : new double[] {point[1], point[0], third};
    Function<Stream<double[]>, List<double[]>> shown =
        places ->
            places
                .filter(place -> Double.isNaN(third) || Math.abs(place[2] - third) < THICKNESS)
                .map(
                    place ->
                        new double[] {
                          landscape.measured(1, place[1]), landscape.measured(0, place[0])
                        })
                .toList();
    Function<Frontier, List<double[]>> curve =
        frontier -> {
          Model.Runner runner = frontier.model().runner();
          return shown.apply(
              Grid.of(
                      plane,
                      2 * SIDE,
                      point -> runner.risk(landscape.measured(inSpace.apply(point))) - 0.5)
                  .crossings()
                  .stream()
                  .map(crossing -> inSpace.apply(crossing.place())));
        };
    Function<Boolean, List<double[]>> ticks =
        positive ->
            shown
                .apply(
                    Seeds.shuffled(
                            IntStream.range(0, landscape.ticks().rows())
                                .filter(row -> landscape.ticks().positive()[row] == positive)
                                .boxed()
                                .toList(),
                            0)
                        .stream()
                        .map(landscape::place))
                .stream()
                .limit(MOST_TICKS)
                .toList();
    IntFunction<Bounds> measured =
        axis ->
            new Bounds(
                landscape.measured(axis, landscape.box().get(axis).low()),
                landscape.measured(axis, landscape.box().get(axis).high()));
    return new MapSlice(
        Double.isNaN(third) ? third : landscape.measured(2, third),
        measured.apply(1),
        measured.apply(0),
        Grid.of(plane, SIDE, point -> landscape.probability(inSpace.apply(point))).values(),
        ticks.apply(false),
        ticks.apply(true),
        shown.apply(contour.stream().map(Landscape.Point::place)),
        equation.map(curve).orElse(List.of()),
        powerLaw.map(curve).orElse(List.of()));
  }
}
