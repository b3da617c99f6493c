package org.tokawatch.arrays;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An array in a file. It is read only when it is asked for.
 *
 * @param shape the last axis changes fastest; axes of length 1 are dropped
 * @param attributes as text; {@link #DIMENSIONS} names its axes, where the format does
 */
public record NamedArray(
    String name, List<Long> shape, Map<String, String> attributes, Supplier<Elements> reader) {
  /** The names of the axes, with commas between them. */
  public static final String DIMENSIONS = "_ARRAY_DIMENSIONS";

  public NamedArray {
    List<Long> lengths = shape;
    String[] axes = attributes.getOrDefault(DIMENSIONS, "").split(",", -1);
    if (lengths.contains(1L) && axes.length >= lengths.size()) {
      attributes = new HashMap<>(attributes);
      attributes.put(
          DIMENSIONS,
          IntStream.range(0, lengths.size())
              .filter(axis -> lengths.get(axis) != 1)
              .mapToObj(axis -> axes[axis])
              .collect(Collectors.joining(",")));
    }
    shape = shape.stream().filter(length -> length != 1).toList();
  }

  /** The name of each axis of the shape; empty unless all have one. */
  public List<String> axes() {
    List<String> names =
        Arrays.stream(attributes.getOrDefault(DIMENSIONS, "").split(",", -1))
            .limit(shape.size())
            .toList();
    return names.size() < shape.size() || names.contains("") ? List.of() : names;
  }

  static List<Long> shapeOf(int[] lengths) {
    return Arrays.stream(lengths).asLongStream().boxed().toList();
  }

  /** A single value. */
  static NamedArray scalar(String name, Elements value) {
    return new NamedArray(name, List.of(), Map.of(), () -> value);
  }

  /** As a double, as a damaged shape may overflow anything else. */
  public double size() {
    return shape.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
  }

  /** NaN if it has no such attribute, or that is no number. */
  public double number(String attribute) {
    try {
      return Double.parseDouble(attributes.getOrDefault(attribute, "NaN"));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** The elements, unpacked by the CF conventions for fill values, scales and offsets. */
  public Elements read() {
    Elements stored = reader.get();
    float fill = (float) number("_FillValue");
    float missing = (float) number("missing_value");
    double scale = Double.isNaN(number("scale_factor")) ? 1 : number("scale_factor");
    double offset = Double.isNaN(number("add_offset")) ? 0 : number("add_offset");
    if (size() == 0
        || stored.text(0) != null
        || (Float.isNaN(fill) && Float.isNaN(missing) && scale == 1 && offset == 0)) {
      return stored;
    }
    return index -> {
      double value = stored.at(index);
      return (float) value == fill || (float) value == missing
          ? Double.NaN
          : value * scale + offset;
    };
  }
}
