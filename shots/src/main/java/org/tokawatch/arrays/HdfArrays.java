package org.tokawatch.arrays;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.object.datatype.FloatingPoint;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** HDF5, and so NetCDF-4 and MATLAB 7.3, through jHDF. No link is followed. */
final class HdfArrays {
  /** An array of this many bytes is mapped, not copied. */
  private static final long LARGE = 1 << 22;

  private HdfArrays() {}

  static void visit(Path path, ReadLimits limits, Consumer<ArrayGroup> use) {
    try (HdfFile file = new HdfFile(path)) {
      use.accept(group(file, "", 0, limits));
    }
  }

  private static ArrayGroup group(Group source, String name, int depth, ReadLimits limits) {
    ArrayGroup group = ArrayGroup.named(name);
    attributes(source)
        .forEach(
            (key, value) -> group.arrays().add(NamedArray.scalar(key, Elements.texts(_ -> value))));
    for (Node node : new TreeMap<>(source.getChildren()).values()) {
      limits.enter(depth);
      if (node.isLink()) {
        group.unread().add(node.getName());
      } else if (node instanceof Group inner && !node.getName().startsWith("#")) {
        group.groups().add(group(inner, node.getName(), depth + 1, limits));
      } else if (node instanceof Dataset dataset) {
        add(dataset, group, limits);
      }
    }
    return group;
  }

  private static void add(Dataset dataset, ArrayGroup group, ReadLimits limits) {
    Map<String, String> attributes = attributes(dataset);
    List<Long> shape = Arrays.stream(dataset.getDimensionsAsLong()).boxed().toList();
    if (dataset.isEmpty()
        || attributes.getOrDefault("NAME", "").startsWith("This is a netCDF dimension")) {
      return;
    }
    if (dataset.isCompound() && shape.size() == 1) {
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
        || (dataset.isVariableLength() && dataset.getJavaType() != String.class)
        || Set.of("char", "cell").contains(attributes.getOrDefault("MATLAB_class", ""))) {
      group.unread().add(dataset.getName());
    } else {
      group
          .arrays()
          .add(new NamedArray(dataset.getName(), shape, attributes, () -> elements(dataset)));
    }
  }

  private static Elements elements(Dataset dataset) {
    if (dataset instanceof ContiguousDataset plain
        && dataset.getSizeInBytes() >= LARGE
        && dataset.getDataType() instanceof FloatingPoint type
        && type.getSize() >= Float.BYTES) {
      ByteBuffer bytes = plain.getBuffer().order(type.getByteOrder());
      return type.getSize() == Float.BYTES
          ? Elements.of(bytes.asFloatBuffer())
          : bytes.asDoubleBuffer()::get;
    }
    Object data = dataset.isScalar() ? dataset.getData() : dataset.getDataFlat();
    return switch (data) {
      case Number number -> _ -> number.doubleValue();
      case Boolean flag -> _ -> flag ? 1 : 0;
      case String text -> Elements.of(new String[] {text});
      default -> Elements.of(data);
    };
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
