package org.tokawatch.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tokawatch.arrays.ArrayGroup;
import org.tokawatch.arrays.Elements;
import org.tokawatch.arrays.NamedArray;
import org.tokawatch.arrays.ReadLimits;

/** Pandas saves a table in HDF5 as blocks of columns of one type, with their names beside them. */
final class PandasBlocks {
  private PandasBlocks() {}

  /** The group with an array for each column, if it is such a table. */
  static ArrayGroup unpacked(ArrayGroup group, ReadLimits limits) {
    Map<String, NamedArray> byName =
        group.arrays().stream()
            .collect(Collectors.toMap(NamedArray::name, array -> array, (first, _) -> first));
    List<NamedArray> columns = new ArrayList<>();
    for (int block = 0; byName.containsKey("block" + block + "_items"); block++) {
      NamedArray items = Objects.requireNonNull(byName.get("block" + block + "_items"));
      NamedArray values = byName.get("block" + block + "_values");
      if (values != null) {
        limits.unpack(values.name(), values.size() + items.size());
        int count = (int) items.size();
        Elements names = items.read();
        Elements all = values.read();
        IntStream.range(0, count)
            .forEach(
                column ->
                    columns.add(
                        new NamedArray(
                            String.valueOf(names.text(column)),
                            List.of((long) values.size() / count),
                            Map.of(),
                            () -> all.picked(row -> row * count + column))));
      }
    }
    NamedArray index = byName.get("axis1");
    if (index != null
        && !columns.isEmpty()
        && !index.attributes().getOrDefault("name", "N.").equals("N.")) {
      columns.add(
          new NamedArray(
              index.attributes().getOrDefault("name", ""),
              index.shape(),
              Map.of(),
              index.reader()));
    }
    return columns.isEmpty() ? group : new ArrayGroup("", columns, List.of(), group.unread());
  }
}
