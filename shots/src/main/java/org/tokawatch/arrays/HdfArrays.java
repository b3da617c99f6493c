package org.tokawatch.arrays;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.Reference;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** HDF5, and so NetCDF-4 and MATLAB 7.3, through jHDF. No link is followed. */
final class HdfArrays {
  /** An array of this many bytes is mapped, not copied. */
  private static final long LARGE = 1 << 22;

  private static final String MATLAB_CLASS = "MATLAB_class";

  /** The fewest values in a page of one that is as large, and cannot be mapped. */
  private static final int PAGE = 1 << 16;

  private final Path path;
  private final ReadLimits limits;

  /**
   * What a reference may point to, by its address: members of the groups that have been entered,
   * and MATLAB's own.
   */
  private final Map<Long, Node> targets = new HashMap<>();

  private HdfArrays(Path path, ReadLimits limits) {
    this.path = path;
    this.limits = limits;
  }

  static void visit(Path path, ReadLimits limits, Consumer<ArrayGroup> use) {
    try (HdfFile file = new HdfFile(path)) {
      HdfArrays arrays = new HdfArrays(path, limits);
      if (file.getChildren().get("#refs#") instanceof Group referred && !referred.isLink()) {
        arrays.remember(referred);
      }
      use.accept(arrays.group(file, "", 0));
    }
  }

  private void remember(Group group) {
    group.getChildren().values().stream()
        .filter(node -> !node.isLink())
        .forEach(node -> targets.put(node.getAddress(), node));
  }

  private ArrayGroup group(Group source, String name, int depth) {
    ArrayGroup group = ArrayGroup.named(name);
    group.addAttributes(attributes(source));
    remember(source);
    boolean struct = "struct".equals(attributes(source).get(MATLAB_CLASS));
    List<ArrayGroup> elements = new ArrayList<>();
    for (Node node : new TreeMap<>(source.getChildren()).values()) {
      if (struct
          && !node.isLink()
          && node instanceof Dataset field
          && field.getDataType() instanceof Reference
          && !attributes(field).containsKey(MATLAB_CLASS)) {
        addField(field, elements, depth + 1);
      } else {
        add(node, node.getName(), group, depth);
      }
    }
    group.groups().addAll(elements);
    return group;
  }

  /** A field of a MATLAB struct array refers to its value in each element. */
  private void addField(Dataset field, List<ArrayGroup> elements, int depth) {
    limits.unpack((double) field.getSizeInBytes());
    long[] addresses = (long[]) field.getDataFlat();
    for (int index = 0; index < addresses.length; index++) {
      if (index == elements.size()) {
        elements.add(ArrayGroup.named(""));
      }
      add(
          Objects.requireNonNull(targets.get(addresses[index]), "a reference leads nowhere"),
          field.getName(),
          elements.get(index),
          depth);
    }
  }

  private void add(Node node, String name, ArrayGroup group, int depth) {
    limits.enter(depth);
    if (node.isLink()) {
      group.unread().add(name);
    } else if (node instanceof Group inner && !name.startsWith("#")) {
      group.groups().add(group(inner, name, depth + 1));
    } else if (node instanceof Dataset dataset) {
      addArray(dataset, name, group);
    }
  }

  /** NetCDF-4 names an axis by a reference to its scale, and a scale is its own axis. */
  private String axes(Dataset dataset, Map<String, String> attributes) {
    Attribute list = dataset.getAttributes().get("DIMENSION_LIST");
    if (list != null && list.getData() instanceof Object[] axes) {
      return Arrays.stream(axes)
          .map(
              axis ->
                  axis instanceof long[] scales && scales.length > 0
                      ? targets.get(scales[0])
                      : null)
          .map(scale -> scale == null ? "" : scale.getName())
          .collect(Collectors.joining(","));
    }
    return "DIMENSION_SCALE".equals(attributes.get("CLASS")) ? dataset.getName() : "";
  }

  private void addArray(Dataset dataset, String name, ArrayGroup group) {
    Map<String, String> attributes = attributes(dataset);
    attributes.put(NamedArray.DIMENSIONS, axes(dataset, attributes));
    List<Long> shape = Arrays.stream(dataset.getDimensionsAsLong()).boxed().toList();
    if (dataset.isEmpty()
        || attributes.getOrDefault("NAME", "").startsWith("This is a netCDF dimension")) {
      return;
    }
    if (attributes.containsKey("MATLAB_empty")) {
      group.arrays().add(NamedArray.scalar(name, _ -> Double.NaN)); // it holds its own shape
    } else if (dataset.isCompound() && shape.size() == 1) {
      limits.unpack((double) dataset.getSizeInBytes());
      ((Map<?, ?>) dataset.getData())
          .forEach(
              (field, values) -> {
                if (!values.getClass().getComponentType().isArray()) {
                  group
                      .arrays()
                      .add(
                          new NamedArray(
                              field.toString(), shape, Map.of(), () -> Elements.of(values)));
                }
              });
    } else if (dataset.isCompound()
        || dataset.getDataType() instanceof Reference
        || (dataset.isVariableLength() && dataset.getJavaType() != String.class)
        || Set.of("char", "cell").contains(attributes.getOrDefault(MATLAB_CLASS, ""))) {
      group.unread().add(name);
    } else {
      group.arrays().add(new NamedArray(name, shape, attributes, () -> elements(dataset)));
    }
  }

  private Elements elements(Dataset dataset) {
    boolean large = dataset.getSizeInBytes() >= LARGE;
    boolean column = dataset.getDimensions().length == 1;
    if (large
        && dataset instanceof ContiguousDataset plain
        && dataset.getDataType() instanceof FloatingPoint type
        && (type.getSize() == Float.BYTES || (type.getSize() == Double.BYTES && !column))) {
      ByteBuffer bytes = plain.getBuffer().order(type.getByteOrder());
      return type.getSize() == Float.BYTES
          ? Elements.of(bytes.asFloatBuffer(), new Mapping(MemorySegment.ofBuffer(bytes))::used)
          : bytes.asDoubleBuffer()::get;
    }
    if (large
        && column
        && (dataset.getDataType() instanceof FloatingPoint
            || dataset.getDataType() instanceof FixedPoint)) {
      return paged(dataset);
    }
    Object data = dataset.isScalar() ? dataset.getData() : dataset.getDataFlat();
    return switch (data) {
      case Number number -> _ -> number.doubleValue();
      case Boolean flag -> _ -> flag ? 1 : 0;
      case String text -> Elements.of(new String[] {text});
      default -> Elements.of(data);
    };
  }

  /** A page is a whole number of chunks, so that none is unpacked twice. */
  private Elements paged(Dataset dataset) {
    int chunk = dataset instanceof ChunkedDataset chunked ? chunked.getChunkDimensions()[0] : 1;
    int page = Math.ceilDiv(PAGE, chunk) * chunk;
    return new PagedElements(
        page,
        from ->
            ArrayFiles.reading(
                path,
                () ->
                    Elements.of(
                        dataset.getData(
                            new long[] {from},
                            new int[] {(int) Math.min(page, dataset.getSize() - from)}))));
  }

  /** Those that are one number or one text. */
  private static Map<String, String> attributes(Node node) {
    Map<String, String> attributes = new TreeMap<>();
    for (Attribute attribute : node.getAttributes().values()) {
      Class<?> type =
          attribute.isEmpty() || attribute.getSize() != 1 || attribute.getName().endsWith("_LIST")
              ? Object.class
              : attribute.getJavaType();
      if (type.isPrimitive() || type == String.class || Number.class.isAssignableFrom(type)) {
        Object value = attribute.getData();
        while (value.getClass().isArray()) {
          value = Array.get(value, 0);
        }
        attributes.put(attribute.getName(), value.toString());
      }
    }
    return attributes;
  }
}
