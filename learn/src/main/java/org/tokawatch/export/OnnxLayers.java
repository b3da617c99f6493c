package org.tokawatch.export;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.net.Layer;

/** A network's layers as ONNX nodes. Each value is [step][channel]. */
record OnnxLayers(OnnxGraph graph) implements NetBackend<String> {
  /** Where each of ONNX's gates (input, output, forget, candidate) is among ours. */
  private static final int[] GATES = {0, 3, 1, 2};

  @Override
  public String remember(Sequence<String> in, int count) {
    OnnxGraph.Memory rows = graph.memory(count, in.width());
    return graph.update(
        rows, graph.slice(graph.concat(0, List.of(rows.value(), in.value())), 0, 1, count + 1));
  }

  @Override
  public String dense(Sequence<String> in, float[] weights, int width, boolean relu) {
    String out =
        graph.op(
            "Gemm",
            in.value(),
            graph.floats(i -> weights[i], in.width(), width),
            graph.floats(i -> weights[in.width() * width + i], width));
    return relu ? graph.op("Relu", out) : out;
  }

  @Override
  public String taps(Sequence<String> in, int first, int kernel, int dilation, int steps) {
    String padded =
        graph.op("Pad", in.value(), graph.integers(-first, 0, (kernel - 1) * dilation, 0));
    return graph.concat(
        1,
        IntStream.range(0, kernel)
            .mapToObj(tap -> graph.slice(padded, 0, tap * dilation, tap * dilation + steps))
            .toList());
  }

  @Override
  public String lstm(
      Sequence<String> in,
      List<float[]> inward,
      List<float[]> recurrent,
      int width,
      boolean carries) {
    int directions = inward.size();
    int gates = 4 * width;
    IntUnaryOperator ours = gate -> GATES[gate % gates / width] * width + gate % width;
    BiFunction<List<float[]>, Integer, String> matrix =
        (weights, inputs) ->
            graph.floats(
                i ->
                    weights
                        .get(i / inputs / gates)[i % inputs * gates + ours.applyAsInt(i / inputs)],
                directions,
                gates,
                inputs);
    String bias =
        graph.floats(
            i ->
                i % (2 * gates) < gates
                    ? inward.get(i / (2 * gates))[in.width() * gates + ours.applyAsInt(i)]
                    : 0,
            directions,
            2 * gates);
    List<OnnxGraph.Memory> memories =
        Stream.generate(() -> graph.memory(1, width)).limit(carries ? 2 : 0).toList();
    String[] inputs =
        Stream.concat(
                Stream.of(
                    graph.reshape(in.value(), in.steps(), 1, in.width()),
                    matrix.apply(inward, in.width()),
                    matrix.apply(recurrent, width),
                    bias,
                    ""),
                memories.stream().map(memory -> graph.reshape(memory.value(), 1, 1, width)))
            .toArray(String[]::new);
    List<String> out =
        graph.op(
            "LSTM",
            Map.of(
                "hidden_size", width, "direction", directions == 2 ? "bidirectional" : "forward"),
            3,
            inputs);
    IntStream.range(0, memories.size()).forEach(i -> graph.update(memories.get(i), out.get(i + 1)));
    return graph.reshape(out.getFirst(), in.steps(), directions * width);
  }

  @Override
  public String norm(Sequence<String> in, float[] weights) {
    return graph.op(
        "LayerNormalization",
        in.value(),
        graph.floats(i -> weights[i], in.width()),
        graph.floats(i -> weights[in.width() + i], in.width()));
  }

  @Override
  public String attend(Sequence<String> projected, Layer.Attention layer) {
    int width = projected.width() / 3;
    int heads = layer.heads();
    int window = layer.window();
    // A last column of ones marks the steps that there have been.
    String past =
        remember(
            new Sequence<>(
                graph.concat(
                    1,
                    List.of(
                        graph.slice(projected.value(), 1, width, 3 * width),
                        graph.floats(_ -> 1, 1, 1))),
                1,
                2 * width + 1),
            window);
    String products =
        graph.sumAlong(
            2,
            graph.reshape(
                graph.op(
                    "Mul",
                    graph.slice(past, 1, 0, width),
                    graph.slice(projected.value(), 1, 0, width)),
                window,
                heads,
                -1));
    String penalties =
        graph.op(
            "Add",
            graph.reshape(
                graph.affine(graph.slice(past, 1, 2 * width, 2 * width + 1), 1e30, -1e30),
                window,
                1,
                1),
            graph.floats(
                i ->
                    -Math.pow(2, -8.0 * (i % heads + 1) / heads)
                        * (window - 1 - Math.floorDiv(i, heads)),
                window,
                heads,
                1));
    String shares =
        graph.op(
            "Softmax",
            Map.of("axis", 0),
            graph.op(
                "Add",
                graph.op("Mul", products, graph.number(Math.sqrt(heads / (double) width))),
                penalties));
    return graph.reshape(
        graph.sumAlong(
            0,
            graph.op(
                "Mul",
                graph.reshape(graph.slice(past, 1, width, 2 * width), window, heads, -1),
                shares)),
        1,
        width);
  }

  @Override
  public String pool(Sequence<String> in, String scores) {
    return graph.sumAlong(
        0, graph.op("Mul", in.value(), graph.op("Softmax", Map.of("axis", 0), scores)));
  }

  @Override
  public String last(Sequence<String> in) {
    return graph.slice(in.value(), 0, in.steps() - 1, in.steps());
  }

  @Override
  public String sum(Sequence<String> a, String b) {
    return graph.op("Add", a.value(), b);
  }
}
