package org.tokawatch.export;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An ONNX graph while it is built. Values are known by name. All of its memory is one vector, which
 * starts as zeros.
 */
final class OnnxGraph {
  static final String FEATURES = "features";
  static final long FLOAT = 1;
  static final long DOUBLE = 11;

  /** A part of the memory, as it was before this tick. */
  record Memory(String value, int place) {}

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("tokawatch");
  private final List<String> updates = new ArrayList<>();
  private int stateSize;
  private int names;

  String op(String type, String... inputs) {
    return op(type, Map.of(), inputs);
  }

  String op(String type, Map<String, Object> attributes, String... inputs) {
    return op(type, attributes, 1, inputs).getFirst();
  }

  List<String> op(String type, Map<String, Object> attributes, int outputs, String... inputs) {
    List<String> results = Stream.generate(() -> type + "_" + ++names).limit(outputs).toList();
    NodeProto.Builder node =
        NodeProto.newBuilder()
            .setOpType(type)
            .setDomain(type.startsWith("Tree") ? "ai.onnx.ml" : "")
            .addAllInput(List.of(inputs))
            .addAllOutput(results);
    new TreeMap<>(attributes)
        .forEach((name, value) -> node.addAttribute(attribute(value).setName(name)));
    graph.addNode(node);
    return results;
  }

  private static AttributeProto.Builder attribute(Object value) {
    AttributeProto.Builder attribute = AttributeProto.newBuilder();
    return switch (value) {
      case Number whole ->
          attribute.setType(AttributeProto.AttributeType.INT).setI(whole.longValue());
      case String text ->
          attribute
              .setType(AttributeProto.AttributeType.STRING)
              .setS(ByteString.copyFromUtf8(text));
      case int[] values ->
          attribute
              .setType(AttributeProto.AttributeType.INTS)
              .addAllInts(Arrays.stream(values).asLongStream().boxed().toList());
      case double[] values ->
          attribute
              .setType(AttributeProto.AttributeType.FLOATS)
              .addAllFloats(Arrays.stream(values).mapToObj(each -> (float) each).toList());
      case String[] texts ->
          attribute
              .setType(AttributeProto.AttributeType.STRINGS)
              .addAllStrings(Arrays.stream(texts).map(ByteString::copyFromUtf8).toList());
      default -> throw new IllegalArgumentException("an attribute of " + value.getClass());
    };
  }

  private String constant(TensorProto.Builder tensor) {
    graph.addInitializer(tensor.setName("constant_" + ++names));
    return tensor.getName();
  }

  /** Row by row. */
  String floats(IntToDoubleFunction element, int... shape) {
    TensorProto.Builder tensor = TensorProto.newBuilder().setDataType((int) FLOAT);
    Arrays.stream(shape).forEach(tensor::addDims);
    IntStream.range(0, Arrays.stream(shape).reduce(1, Math::multiplyExact))
        .forEach(i -> tensor.addFloatData((float) element.applyAsDouble(i)));
    return constant(tensor);
  }

  String floats(float[] values) {
    return floats(i -> values[i], values.length);
  }

  String number(double value) {
    return floats(_ -> value);
  }

  String exact(double value) {
    return constant(TensorProto.newBuilder().setDataType((int) DOUBLE).addDoubleData(value));
  }

  String integers(int... values) {
    return constant(
        TensorProto.newBuilder()
            .setDataType(TensorProto.DataType.INT64_VALUE)
            .addDims(values.length)
            .addAllInt64Data(Arrays.stream(values).asLongStream().boxed().toList()));
  }

  String reshape(String value, int... shape) {
    return op("Reshape", value, integers(shape));
  }

  String slice(String value, int axis, int from, int to) {
    return op("Slice", value, integers(from), integers(to), integers(axis));
  }

  String concat(int axis, List<String> values) {
    return op("Concat", Map.of("axis", axis), values.toArray(String[]::new));
  }

  String affine(String value, double factor, double offset) {
    return op("Add", op("Mul", value, number(factor)), number(offset));
  }

  String sumAlong(int axis, String value) {
    return op("ReduceSum", value, integers(axis));
  }

  /** Each must be {@link #update}d. */
  Memory memory(int rows, int width) {
    stateSize += rows * width;
    updates.add("");
    return new Memory(
        reshape(slice("state", 0, stateSize - rows * width, stateSize), rows, width),
        updates.size() - 1);
  }

  String update(Memory memory, String next) {
    updates.set(memory.place, reshape(next, -1));
    return next;
  }

  byte[] finish(int width, int outputs, String risk, String score, String description) {
    Map.of("risk", risk, "score", score, "next_state", concat(0, updates)).entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            output ->
                graph.addNode(
                    NodeProto.newBuilder()
                        .setOpType("Identity")
                        .addInput(output.getValue())
                        .addOutput(output.getKey())));
    graph
        .addInput(port(FEATURES, 1, width))
        .addInput(port("state", stateSize))
        .addOutput(port("score", 1, outputs))
        .addOutput(port("risk", 1, outputs))
        .addOutput(port("next_state", stateSize));
    return ModelProto.newBuilder()
        .setIrVersion(8)
        .setProducerName("tokawatch")
        .setDocString(description)
        .setGraph(graph)
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(17))
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("ai.onnx.ml").setVersion(3))
        .build()
        .toByteArray();
  }

  private static ValueInfoProto.Builder port(String name, int... lengths) {
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    Arrays.stream(lengths).forEach(length -> shape.addDimBuilder().setDimValue(length));
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(
                    TypeProto.Tensor.newBuilder().setElemType((int) FLOAT).setShape(shape)));
  }
}
