package org.tokawatch.boundary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Expression;
import org.tokawatch.symbolic.Algebra;
import org.tokawatch.symbolic.Bounds;
import org.tokawatch.symbolic.Observations;

/**
 * Poses a contour as a problem for symbolic regression, and turns the answers into {@link
 * Frontier}s.
 *
 * @param dependent the signal that is a function of the others; {@link #IMPLICIT} if none is, and
 *     then a function of all is zero on the contour
 * @param side 1 if the dependent signal is disruptive above the contour, and -1 if below
 */
record ContourFit(Landscape landscape, List<Landscape.Point> contour, int dependent, int side) {
  static final int IMPLICIT = -1;

  private static final int MOST_POINTS = 160;

  /**
   * The distance from the contour, in scaled units, beyond which an implicit equation needs little
   * but its sign.
   */
  private static final double BAND = 0.25;

  /** About how far one disruption leaves the contour uncertain, in scaled units. */
  private static final double SCATTER = 0.5;

  /**
   * For the signal that is most nearly a function of the others. Any part that folds back is left
   * out, and it is empty if that is much.
   */
  static Optional<ContourFit> explicit(Landscape landscape, List<Landscape.Point> contour) {
    double total = contour.stream().mapToDouble(Landscape.Point::weight).sum();
    return IntStream.range(0, landscape.box().size())
        .boxed()
        .flatMap(
            axis ->
                Stream.of(1, -1)
                    .map(
                        side ->
                            new ContourFit(
                                landscape,
                                contour.stream()
                                    .filter(point -> side * point.normal()[axis] > 0.05)
                                    .toList(),
                                axis,
                                side)))
        .filter(
            fit -> fit.contour.stream().mapToDouble(Landscape.Point::weight).sum() >= 0.6 * total)
        .max(
            Comparator.comparingDouble(
                fit ->
                    (fit.dependent == 0 ? 1.3 : 1)
                        * fit.contour.stream()
                            .mapToDouble(point -> point.weight() * fit.flatness(point))
                            .sum()));
  }

  static ContourFit implicit(Landscape landscape, List<Landscape.Point> contour) {
    return new ContourFit(landscape, contour, IMPLICIT, 1);
  }

  /** Turns an error in the dependent signal into one across the contour. */
  private double flatness(Landscape.Point point) {
    return dependent == IMPLICIT ? 1 : Math.abs(point.normal()[dependent]);
  }

  private int[] independents() {
    return IntStream.range(0, landscape.box().size()).filter(axis -> axis != dependent).toArray();
  }

  /** The power of a thousand that brings a signal near 1, so that its constants read well. */
  private double unit(int axis) {
    Bounds range = range(axis);
    double size = Math.max(Math.abs(range.low()), Math.abs(range.high()));
    return Double.parseDouble(
        "1e" + 3 * Math.floorDiv((int) Math.floor(Math.log10(Math.max(1e-30, 10 * size))), 3));
  }

  /** Where the equation holds, in the signal's unit. */
  private Bounds range(int axis) {
    Bounds scaled =
        dependent == IMPLICIT
            ? landscape.box().get(axis)
            : Bounds.around(contour.stream().mapToDouble(point -> point.place()[axis]).toArray());
    DoubleUnaryOperator rounded =
        end -> Float.parseFloat(Text.number(landscape.measured(axis, end), 4));
    return new Bounds(rounded.applyAsDouble(scaled.low()), rounded.applyAsDouble(scaled.high()));
  }

  /**
   * Their errors are distances across the contour, in scaled units; or, if it is implicit, in
   * {@link #BAND}s.
   */
  Observations observations() {
    List<Landscape.Point> points = new ArrayList<>(evenly(contour));
    DoubleStream.Builder targets = DoubleStream.builder();
    double unit = dependent == IMPLICIT ? 1 : unit(dependent);
    points.forEach(
        point ->
            targets.add(
                dependent == IMPLICIT
                    ? 0
                    : landscape.measured(dependent, point.place()[dependent]) / unit));
    double meanWeight =
        points.stream().mapToDouble(Landscape.Point::weight).average().orElseThrow();
    if (dependent == IMPLICIT) {
      SplittableRandom random = Seeds.random(0, 0);
      List<double[]> ticks =
          evenly(IntStream.range(0, landscape.ticks().rows()).mapToObj(landscape::place).toList());
      for (double[] tick : ticks) {
        points.add(new Landscape.Point(tick, tick, meanWeight));
        targets.add(Math.copySign(beyond(tick), landscape.probability(tick) - landscape.level()));
        // Where no plasma has been, the model's probability fades away. That must not pass for
        // safe.
        double[] anywhere =
            landscape.box().stream()
                .mapToDouble(range -> random.nextDouble(range.low(), range.high()))
                .toArray();
        points.add(new Landscape.Point(anywhere, anywhere, meanWeight / 2));
        targets.add(beyond(anywhere));
      }
    }
    double toScaled = dependent == IMPLICIT ? 1 : unit / landscape.spread(dependent);
    List<Bounds> box =
        Arrays.stream(independents())
            .mapToObj(
                axis -> new Bounds(range(axis).low() / unit(axis), range(axis).high() / unit(axis)))
            .toList();
    double[][] columns =
        Arrays.stream(independents())
            .mapToObj(
                axis -> {
                  Bounds range = range(axis);
                  double own = unit(axis);
                  return points.stream()
                      .mapToDouble(
                          point ->
                              Math.clamp(
                                      landscape.measured(axis, point.place()[axis]),
                                      range.low(),
                                      range.high())
                                  / own)
                      .toArray();
                })
            .toArray(double[][]::new);
    double independent = Math.clamp(landscape.disruptionsBeyond(), 10, 100);
    return new Observations(
        columns,
        targets.build().toArray(),
        points.stream()
            .mapToDouble(
                point -> toScaled * flatness(point) * Math.sqrt(point.weight() / meanWeight))
            .toArray(),
        dependent == IMPLICIT,
        independent * (dependent == IMPLICIT ? 2 : 1),
        SCATTER / Math.sqrt(independent),
        box);
  }

  private static <T> List<T> evenly(List<T> all) {
    int count = Math.min(MOST_POINTS, all.size());
    return IntStream.range(0, count).mapToObj(i -> all.get(i * all.size() / count)).toList();
  }

  double skillKept(Expression fitted) {
    return landscape.skillKept(frontier(fitted).model());
  }

  /** An error of the {@link #observations}, as a share of the span of the signals. */
  double shareOfSpan(double error) {
    return error * (dependent == IMPLICIT ? BAND : 1) / 4;
  }

  /** An expression that was fitted to the {@link #observations}, in the signals' own units. */
  Frontier frontier(Expression fitted) {
    int[] independents = independents();
    Expression measured =
        Algebra.times(
            Algebra.number(dependent == IMPLICIT ? 1 : unit(dependent)),
            Algebra.rewritten(
                fitted,
                leaf ->
                    leaf instanceof Expression.Variable(int index)
                        ? Algebra.times(
                            Algebra.number(1 / unit(independents[index])),
                            new Expression.Variable(independents[index]))
                        : leaf));
    return new Frontier(
        measured,
        dependent,
        side,
        dependent == IMPLICIT
            ? 1
            : Double.parseDouble(Text.number(landscape.spread(dependent) / 4, 2)),
        IntStream.range(0, landscape.box().size()).mapToObj(this::range).toList(),
        landscape.measured(new double[landscape.box().size()]));
  }

  /**
   * The distance from the contour in {@link #BAND}s, positive on the disruptive side of its nearest
   * point.
   */
  private double beyond(double[] place) {
    ToDoubleFunction<Landscape.Point> square =
        point ->
            IntStream.range(0, place.length)
                .mapToDouble(axis -> place[axis] - point.place()[axis])
                .map(gap -> gap * gap)
                .sum();
    Landscape.Point nearest =
        contour.stream().min(Comparator.comparingDouble(square)).orElseThrow();
    double ahead =
        IntStream.range(0, place.length)
            .mapToDouble(axis -> (place[axis] - nearest.place()[axis]) * nearest.normal()[axis])
            .sum();
    return Math.copySign(Math.sqrt(square.applyAsDouble(nearest)) / BAND, ahead);
  }
}
