package org.tokawatch.search;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/** A setting, and the values to try for it, in order of size. */
public record Axis(String key, List<String> values) {
  private static final int IN_A_RANGE = 9;

  /** Reads {@code 1,2,4}, or {@code 0.01..0.3} for nine values at even ratios. */
  public static Axis parse(String key, String text) {
    String[] ends = text.split("\\.\\.", -1);
    if (ends.length != 2) {
      return new Axis(
          key, Arrays.stream(text.split(",", -1)).map(String::strip).distinct().toList());
    }
    double[] bounds =
        Arrays.stream(ends)
            .mapToDouble(
                end ->
                    end.strip().matches("\\d+\\.?\\d*(e-?\\d+)?")
                        ? Double.parseDouble(end)
                        : Double.NaN)
            .toArray();
    if (!(bounds[0] > 0 && bounds[1] > bounds[0] && bounds[1] < 1e12)) {
      throw new BadInputException(
          "%s=%s is not a range. Write two rising numbers above 0, as in 0.01..0.3, or a list, as in 0,1,2."
              .formatted(key, text));
    }
    boolean whole = text.matches("\\s*\\d+\\s*\\.\\.\\s*\\d+\\s*");
    return new Axis(
        key,
        IntStream.range(0, IN_A_RANGE)
            .mapToDouble(
                i -> bounds[0] * StrictMath.pow(bounds[1] / bounds[0], i / (IN_A_RANGE - 1.0)))
            .mapToObj(value -> whole ? Long.toString(Math.round(value)) : Text.number(value, 3))
            .distinct()
            .toList());
  }

  /** Reads axes such as {@code c=1,3 gamma=0.1..1}. */
  public static List<Axis> parseAll(String text) {
    return Arrays.stream(text.split(" ", -1))
        .map(axis -> axis.split("=", 2))
        .map(axis -> parse(axis[0], axis[1]))
        .toList();
  }

  /** The first, middle and last values. */
  public Axis coarse() {
    return new Axis(
        key,
        Stream.of(0, values.size() / 2, values.size() - 1).map(values::get).distinct().toList());
  }

  /** Every combination of the axes' values. */
  public static List<Map<String, String>> grid(List<Axis> axes) {
    List<Map<String, String>> points = List.of(Map.of());
    for (Axis axis : axes) {
      points =
          points.stream()
              .flatMap(point -> axis.values.stream().map(value -> axis.set(point, value)))
              .toList();
    }
    return points;
  }

  /** A copy of the settings with this one at the value. */
  Map<String, String> set(Map<String, String> settings, String value) {
    Map<String, String> changed = new TreeMap<>(settings);
    changed.put(key, value);
    return changed;
  }
}
