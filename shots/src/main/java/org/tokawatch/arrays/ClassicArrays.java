package org.tokawatch.arrays;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ucar.ma2.DataType;
import ucar.nc2.Attribute;
import ucar.nc2.NetcdfFile;
import ucar.nc2.Variable;
import ucar.nc2.iosp.netcdf3.N3raf;
import ucar.unidata.io.RandomAccessFile;

/** NetCDF-3, through Unidata's library. */
final class ClassicArrays {
  /**
   * The library's own ways to open a file would also try addresses, archives and dozens of other
   * formats.
   */
  private static final class LocalFile extends NetcdfFile {
    LocalFile(RandomAccessFile bytes) throws IOException {
      super(new N3raf(), bytes, bytes.getLocation(), null);
    }
  }

  private ClassicArrays() {}

  static void visit(Path path, Consumer<ArrayGroup> use) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(path.toString(), "r");
        NetcdfFile file = new LocalFile(bytes)) {
      ArrayGroup root = ArrayGroup.named("");
      root.addAttributes(attributes(file.getGlobalAttributes()));
      for (Variable variable : file.getVariables()) {
        int[] shape = variable.getShape();
        int letters =
            variable.getDataType() == DataType.CHAR && shape.length > 0
                ? shape[shape.length - 1]
                : 0;
        Map<String, String> attributes = attributes(variable.getAttributes());
        attributes.put(NamedArray.DIMENSIONS, variable.getDimensionsString().replace(' ', ','));
        root.arrays()
            .add(
                new NamedArray(
                    variable.getShortName(),
                    NamedArray.shapeOf(
                        letters > 0 ? Arrays.copyOf(shape, shape.length - 1) : shape),
                    attributes,
                    () -> elements(variable, letters)));
      }
      use.accept(root);
    }
  }

  private static Elements elements(Variable variable, int letters) {
    try {
      Object values = variable.read().getStorage();
      return values instanceof char[] text
          ? Elements.texts(index -> new String(text, index * letters, letters).replace("\0", ""))
          : Elements.of(values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> attributes(List<Attribute> attributes) {
    return attributes.stream()
        .filter(attribute -> attribute.getLength() == 1)
        .collect(
            Collectors.toMap(
                Attribute::getShortName,
                attribute -> attribute.getValue(0).toString(),
                (first, _) -> first,
                TreeMap::new));
  }
}
