package org.tokawatch.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tokawatch.base.Decimals;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** MATLAB files up to version 7, through MFL. Each element of a struct or cell array is a group. */
final class MatlabArrays {
  private MatlabArrays() {}

  static void visit(Path path, ReadLimits limits, Consumer<ArrayGroup> use) throws IOException {
    BufferAllocator limited =
        new BufferAllocator() {
          @Override
          public ByteBuffer allocate(int bytes) {
            limits.unpack(bytes);
            return ByteBuffer.allocate(bytes);
          }

          @Override
          public void release(ByteBuffer buffer) {}
        };
    try (Source source = Sources.openStreamingFile(path.toFile());
        MatFile file =
            Mat5.newReader(source)
                .disableSubsystemProcessing()
                .setBufferAllocator(limited)
                .setEntryFilter(
                    header -> {
                      limits.unpack(
                          header.getName(),
                          Arrays.stream(header.getDimensions())
                              .asDoubleStream()
                              .reduce(1, (a, b) -> a * b));
                      return true;
                    })
                .readMat()) {
      ArrayGroup root = ArrayGroup.named("");
      file.getEntries().forEach(entry -> add(entry.getName(), entry.getValue(), root, 0, limits));
      use.accept(root);
    }
  }

  private static void add(
      String name, Array array, ArrayGroup group, int depth, ReadLimits limits) {
    limits.enter(depth);
    List<Long> shape = NamedArray.shapeOf(array.getDimensions()).reversed();
    switch (array) {
      case Matrix matrix when matrix.getNumElements() == 0 ->
          group.arrays().add(NamedArray.scalar(name, _ -> Double.NaN));
      case Matrix matrix when !(matrix instanceof Sparse) && !matrix.isComplex() ->
          group
              .arrays()
              .add(
                  new NamedArray(
                      name,
                      shape,
                      Map.of(),
                      () ->
                          matrix.getType() == us.hebi.matlab.mat.types.MatlabType.Single
                              ? index -> Decimals.widened(matrix.getFloat(index))
                              : matrix::getDouble));
      case Char text ->
          group
              .arrays()
              .add(
                  new NamedArray(
                      name,
                      List.of((long) text.getNumRows()),
                      Map.of(),
                      () -> Elements.texts(text::getRow)));
      case Cell cell
          when IntStream.range(0, cell.getNumElements())
              .allMatch(i -> cell.get(i) instanceof Char) ->
          group
              .arrays()
              .add(
                  new NamedArray(
                      name,
                      shape,
                      Map.of(),
                      () ->
                          Elements.texts(
                              index ->
                                  cell.getChar(index).getNumElements() == 0
                                      ? ""
                                      : cell.getChar(index).getRow(0))));
      case Cell cell
          when IntStream.range(0, cell.getNumElements())
              .allMatch(i -> cell.get(i) instanceof Struct) ->
          IntStream.range(0, cell.getNumElements())
              .forEach(i -> add(name, cell.get(i), group, depth + 1, limits));
      case Struct struct -> {
        for (int element = 0; element < struct.getNumElements(); element++) {
          group.groups().add(ArrayGroup.named(name));
          ArrayGroup inner = group.groups().getLast();
          for (String field : struct.getFieldNames()) {
            add(field, struct.get(field, element), inner, depth + 1, limits);
          }
        }
      }
      default -> group.unread().add(name);
    }
  }
}
